#include "synth/wave_tables.hpp"

#include <algorithm>

#include "fft/inverse_fft.hpp"

namespace ocean {

const Integrals& WaveTables::get_integrals(int frame) {
    frame = std::clamp(frame, sea_.get_keyframes().front(), sea_.get_keyframes().back());
    if (!integrals_ || integrals_->first != frame) {
        integrals_.emplace(frame, integrate_spectra(shaders, sea_, sea_.get_parameters(frame)));
    }
    return integrals_->second;
}

const SeaState& WaveTables::get_state() {
    if (!state_) state_ = compute_shot_state(sea_, get_integrator());
    return *state_;
}

Integrate WaveTables::get_integrator() {
    return [this](const Sea& sea, int frame) {
        return &sea == &sea_ ? get_integrals(frame)
                             : integrate_spectra(shaders, sea, sea.get_parameters(frame));
    };
}

void WaveTables::set_heroes(const HeroOffsets& offsets) {
    hero_window_ = offsets.get_window_radius();
    hero_offsets_.emplace(offsets.values.size()).upload(offsets.values);
    for (auto& [key, entry] : tables_) {
        if (std::get<0>(key) == 0) entry.knots.clear();
    }
}

const WaveTables::Weights& WaveTables::get_weights(int frame) {
    if (weights_.contains(frame)) return weights_.at(frame);
    Weights found{list_scales(get_integrals(frame)), {}};
    for (const std::vector<Component>& cascade : get_integrals(frame).cascades) {
        double& level_offset = found.level_offsets.emplace_back();
        for (const Component& c : cascade) level_offset += c.variance * c.k * c.orbit_ratio;
    }
    for (const SystemIntegrals& system : get_integrals(frame).systems)
        found.variance += system.realized_variance;
    return weights_[frame] = found;
}

double WaveTables::get_level_offset(int cascade, const Blend& blend) {
    return std::lerp(get_weights(blend.before).level_offsets.at(cascade),
                     get_weights(blend.after).level_offsets.at(cascade), blend.weight);
}

double WaveTables::get_height(const Blend& blend) {
    return 4 * std::lerp(std::sqrt(get_weights(blend.before).variance),
                         std::sqrt(get_weights(blend.after).variance), blend.weight);
}

BreakingField WaveTables::get_breaking_field(const Cascade& grid, const Blend& blend) {
    const BreakingField before = get_knot(grid, blend.before).field;
    const BreakingField after = get_knot(grid, blend.after).field;
    return {std::lerp(before.tick_deviation, after.tick_deviation, blend.weight),
            std::lerp(before.interpolated_deviation, after.interpolated_deviation, blend.weight)};
}

WaveTables::Table& WaveTables::get_table(const Cascade& grid) {
    const std::tuple key(grid.index, grid.resolution, grid.is_breaking_grid);
    if (tables_.contains(key)) return tables_.at(key);
    // In double on the CPU: a loop rounds frequencies, and drivers would not all round them alike.
    gl::Buffer frequencies = InverseFft::make_radial_table(grid.resolution, [&](int square) {
        return sea_.clock.to_frequency(
            sea_.water.compute_omega(grid.get_k_step() * std::sqrt(square)));
    });
    gl::Handle bits = frequencies.make_view(GL_RGBA32UI);
    return tables_.emplace(key, Table{std::move(frequencies), std::move(bits), {}}).first->second;
}

// As sea/amplitudes.comp lays a wave out. One along V is stored twice, as its own mirror image.
void WaveTables::add_regular_wave(const GridWave& regular_wave, const Cascade& grid,
                                  const gl::Buffer& amplitudes) {
    for (const int sign : {1, -1}) {
        const int m = sign * regular_wave.u;
        const int n = -sign * regular_wave.v;
        if (m < 0 || regular_wave.compute_fade(grid) == 0) continue;
        const std::complex<float> a(
            (sign > 0 ? regular_wave.amplitude : std::conj(regular_wave.amplitude)) *
            std::polar(regular_wave.compute_fade(grid) / 2,
                       two_pi * (m + n) / (2 * grid.resolution)));
        std::array<std::complex<float>, 2> wave;
        const auto offset =
            static_cast<GLintptr>(sizeof wave * InverseFft::get_index(grid.resolution, m, n));
        glGetNamedBufferSubData(amplitudes.id(), offset, sizeof wave, wave.data());
        wave = {wave[0] + a, wave[1] + a * std::complex<float>(0, static_cast<float>(-sign))};
        glNamedBufferSubData(amplitudes.id(), offset, sizeof wave, wave.data());
    }
}

const WaveTables::Knot& WaveTables::get_knot(const Cascade& grid, int frame) {
    std::list<Knot>& knots = get_table(grid).knots;
    auto found = std::ranges::find(knots, frame, &Knot::frame);
    if (found == knots.end()) {
        const int size = grid.resolution;
        if (knots.size() < cached_knot_count)
            knots.push_back({frame, gl::Buffer(std::size_t{2} * size * size)});
        found = std::prev(knots.end());
        found->frame = frame;

        const SpectrumParameters parameters = sea_.get_parameters(frame);
        const int window = grid.index == 0 ? hero_window_ : 0;
        const gl::Program& program =
            shaders.prepare_program("sea/amplitudes.comp", sea_, parameters, grid,
                                    parameters.systems, get_weights(frame).scales, window);
        const gl::Handle image = found->amplitudes.make_view(GL_RGBA32F);
        const gl::Handle offsets = window > 0 ? hero_offsets_->make_view(GL_RG32F) : gl::Handle();
        glBindImageTexture(0, image.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
        glBindTextureUnit(1, offsets.id());
        program.dispatch(size / 2, size);
        if (grid.index == 0 && !grid.is_breaking_grid) {
            for (const GridWave& regular_wave : sea_.regular_waves)
                add_regular_wave(regular_wave, grid, found->amplitudes);
        }
        if (grid.is_breaking_grid) found->field = normalise_amplitudes(grid, found->amplitudes);
    }
    knots.splice(knots.begin(), knots, found);
    return knots.front();
}

// Reading between texels weakens short waves. A memory loses less, since a crest passes over every
// texel on its way; that fraction is fitted to baked covers.
BreakingField WaveTables::normalise_amplitudes(const Cascade& grid,
                                               const gl::Buffer& amplitudes) const {
    std::vector<float> values = amplitudes.download();
    constexpr int rings_per_cell = 2;
    std::vector<double> rings(std::size_t{1} * rings_per_cell * grid.resolution);
    InverseFft::for_each_value(grid.resolution, [&](std::size_t index, int m, int n) {
        const std::span wave = std::span(values).subspan(4 * index, 4);
        const float power =
            wave[0] * wave[0] + wave[1] * wave[1] + wave[2] * wave[2] + wave[3] * wave[3];
        rings[static_cast<int>(rings_per_cell * std::sqrt(m * m + n * n))] +=
            m == 0 ? power / 2 : power;
    });
    double variance = 0;
    double change = 0;
    double interpolated_variance = 0;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const double cells = (static_cast<double>(ring) + 0.5) / rings_per_cell;
        const double loss = 0.375 * (1 - std::cos(two_pi * cells / grid.resolution));
        const double history_variance = rings[ring] * (1 - 0.3 * loss);
        interpolated_variance += rings[ring] * (1 - loss);
        const double omega =
            sea_.clock.round_omega(sea_.water.compute_omega(cells * grid.get_k_step()));
        variance += history_variance;
        change += history_variance * 2 * (1 - std::cos(omega * sea_.clock.get_tick_seconds()));
    }
    const bool has_waves = variance > 1e-30;
    const float scale = has_waves ? to_float(1 / std::sqrt(variance)) : 0;
    for (float& value : values) value *= scale;
    amplitudes.upload(values);
    if (!has_waves) return {};
    return {std::max(std::sqrt(change / variance), 1e-9),
            std::sqrt(interpolated_variance / variance)};
}

void WaveTables::bind(const Cascade& grid, const Blend& blend) {
    const gl::Buffer& before = get_knot(grid, blend.before).amplitudes;
    const gl::Buffer& after = get_knot(grid, blend.after).amplitudes;
    glBindTextureUnit(0, get_table(grid).frequency_bits.id());
    before.bind_for_reading(1);
    after.bind_for_reading(2);
}

}  // namespace ocean
