#include "synth/sea_inputs.hpp"

#include <algorithm>

#include "foam/grids.hpp"

namespace ocean {
namespace {

static_assert(glsl::MAX_SYSTEMS == max_swells + 1 && glsl::MAX_GAINS == max_gains);

// As shaders/sea/system.glsl numbers them.
int get_spreading_index(const Sea& sea, const WaveSystem& system) {
    constexpr int from_table = 5;
    return !system.is_swell && sea.has_measured_directions() ? from_table
                                                             : static_cast<int>(system.spreading);
}

glsl::System make_system_uniforms(const Sea& sea, const WaveSystem& system, double scale) {
    // Two samples to a standard deviation of the narrowest feature: a peak, or the spread.
    const double narrowest =
        system.spreading == Spreading::cos_2s ? std::min(system.spread, 0.04) : 0.04;
    return {.heading = {std::cos(system.direction), std::sin(system.direction), 0, 0},
            .is_swell = system.is_swell ? 1 : 0,
            .spreading = get_spreading_index(sea, system),
            .level = to_float(system.level),
            .peak_omega = to_float(system.peak_omega),
            .peak_k = to_float(sea.water.compute_wavenumber(system.peak_omega)),
            .gamma = to_float(system.gamma),
            .spread = to_float(system.spread),
            .upwind = to_float(system.upwind),
            .elongation = to_float(system.elongation),
            .wind_ratio = to_float(system.wind_ratio),
            .scale = to_float(scale),
            .detail = static_cast<int>(std::lround(2 / narrowest))};
}

// As shaders/sea/system.glsl lists them.
gl::Defines make_spectrum_defines(const Sea& sea, const SpectrumParameters& parameters) {
    std::string wind_spectrum = "jonswap";
    int has_swell = 0;
    int spreadings = 0;
    int elongated = 0;
    for (const WaveSystem& system : parameters.systems) {
        if (!system.is_swell) wind_spectrum = sea.spectrum;
        if (system.is_swell) has_swell = 1;
        spreadings |= 1 << get_spreading_index(sea, system);
        if (system.elongation > 0) elongated = 1;
    }
    std::ranges::replace(wind_spectrum, '-', '_');
    return {{"WIND_SPECTRUM", wind_spectrum},
            {"HAS_SWELL", has_swell},
            {"SPREADINGS", spreadings},
            {"ELONGATED", elongated},
            {"GAINS", static_cast<int>(sea.gain.size())}};
}

}  // namespace

glsl::Tile make_tile_uniforms(const Sea& sea, const Cascade& cascade) {
    const auto seed = static_cast<std::uint64_t>(sea.seed);
    return {.seed = {seed & 0xFFFFFFFFU, seed >> 32},
            .pass_band = {sea.pass_band.low, sea.pass_band.high},
            .cascade_band = {cascade.band.low, cascade.band.high},
            .band_edge_width = to_float(band_edge_width),
            .damping_length = to_float(sea.damping_length),
            .gravity = to_float(sea.water.gravity),
            .depth = to_float(sea.water.depth),
            .tension = to_float(sea.water.tension),
            .texels_per_metre = to_float(cascade.resolution / cascade.size),
            .k_step = to_float(cascade.get_k_step()),
            .resolution = to_float(cascade.resolution),
            .size_bits = cascade.get_size_bits(),
            .cascade = cascade.index};
}

const gl::Program& SpectrumShaders::prepare_program(const std::string& path, const Sea& sea,
                                                    const SpectrumParameters& parameters,
                                                    const Cascade& cascade,
                                                    const std::vector<WaveSystem>& systems,
                                                    const std::vector<double>& scales,
                                                    int hero_window) {
    glsl::Spectra spectra{
        {},
        {},
        {1, 2},
        {std::cos(parameters.get_downwind()), std::sin(parameters.get_downwind())},
        static_cast<int>(systems.size()),
        1,
        hero_window};
    if (cascade.is_breaking_grid)
        spectra.breaking_k =
            to_float(two_pi / compute_breaking_wavelength(sea, parameters, cascade));
    for (std::size_t i = 0; i < sea.gain.size(); ++i) {
        spectra.gains[i] = {std::log(sea.gain[i][0]), sea.gain[i][1], 0, 0};
    }
    for (std::size_t i = 0; i < systems.size(); ++i)
        spectra.systems[i] = make_system_uniforms(sea, systems[i], scales.at(i));
    if (const MeasuredTable* table = sea.measured.get()) {
        if (std::exchange(uploaded_, table) != table) {
            table_ = gl::make_texture(GL_R32F, MeasuredTable::columns, MeasuredTable::rows);
            glTextureSubImage2D(table_.id(), 0, 0, 0, MeasuredTable::columns, MeasuredTable::rows,
                                GL_RED, GL_FLOAT, table->values.data());
        }
        spectra.measured_omegas = {table->first_omega, table->last_omega};
        glBindTextureUnit(0, table_.id());
    }
    gl::Defines defines = make_spectrum_defines(sea, parameters);
    defines.insert({{"HEROES", hero_window > 0 ? 1 : 0},
                    {"IS_BREAKING_GRID", cascade.is_breaking_grid ? 1 : 0}});
    const gl::Program& program = programs_.get(path, defines);
    program.set_uniforms(make_tile_uniforms(sea, cascade), spectra);
    return program;
}

}  // namespace ocean
