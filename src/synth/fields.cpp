#include "synth/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "foam/grids.hpp"

namespace ocean {
namespace {

Cascade with_resolution(Cascade grid, int resolution) {
    grid.resolution = resolution;
    return grid;
}

Cascade get_own_grid(const Sea& /*sea*/, const Cascade& cascade) {
    return cascade;
}
Cascade get_breaker_grid(const Sea& sea, const Cascade& /*cascade*/) {
    return get_breaking_grid(sea);
}
Cascade get_quarter_grid(const Sea& sea, const Cascade& /*cascade*/) {
    return with_resolution(get_breaking_grid(sea), get_breaking_grid(sea).resolution / 4);
}
Cascade get_streak_grid(const Sea& sea, const Cascade& /*cascade*/) {
    return with_resolution(get_breaking_grid(sea), get_streak_resolution(get_breaking_grid(sea)));
}
// Foam is drawn at least this finely, so that a coarse map is the mean of a fine one.
Cascade get_foam_grid(const Sea& sea, const Cascade& cascade) {
    return with_resolution(cascade,
                           std::max(cascade.resolution, get_streak_grid(sea, cascade).resolution));
}
Cascade get_lace_grid(const Sea& /*sea*/, const Cascade& cascade) {
    return with_resolution(cascade, get_lace_texture().resolution);
}

double count_peak_cycles(const Sea& sea, const SpectrumParameters& parameters,
                         const Cascade& cascade) {
    double peak = 0;
    for (const WaveSystem& system : parameters.systems)
        peak = std::max(peak, sea.get_peak_wavenumber(system));
    return peak / cascade.get_k_step();
}
// Products have twice the band of their factors, and must not alias.
int get_bound_wave_resolution(const Sea& sea, const SpectrumParameters& parameters,
                              const Cascade& cascade) {
    return round_up_resolution(13 * count_peak_cycles(sea, parameters, cascade), 256, 1024);
}
Cascade get_bound_wave_grid(const Sea& sea, const Cascade& cascade) {
    int resolution = 0;
    for (const int frame : sea.get_wave_keyframes())
        resolution = std::max(resolution,
                              get_bound_wave_resolution(sea, sea.get_parameters(frame), cascade));
    return with_resolution(cascade, resolution);
}

bool exists_always(const Sea& /*sea*/, const Cascade& /*cascade*/) {
    return true;
}
bool has_bound_waves(const Sea& sea, const Cascade& cascade) {
    return sea.order == 2 && std::ranges::any_of(sea.get_wave_keyframes(), [&](int frame) {
               return get_bound_wave_limit(sea, sea.get_parameters(frame), cascade) *
                          cascade.get_k_step() >
                      cascade.band.low * std::exp(-band_edge_width);
           });
}
bool needs_streaks(const Sea& sea, const Cascade& /*cascade*/) {
    return has_streaks(sea);
}
bool needs_veered_streaks(const Sea& sea, const Cascade& /*cascade*/) {
    return has_streaks(sea) && std::ranges::any_of(sea.get_keyframes(), [&](int frame) {
               return compute_streak_pattern(sea, frame) != 0;
           });
}

gl::Defines define_depth(const Sea& sea, const Cascade& /*grid*/) {
    return {{"FINITE_DEPTH", sea.water.is_deep() ? 0 : 1}};
}
gl::Defines define_tables(const Sea& sea, const Cascade& grid) {
    return {{"BLENDS", sea.is_animated() ? 1 : 0},
            {"LEVELS", sea.order == 2 && !grid.is_breaking_grid ? 1 : 0}};
}
gl::Defines define_variation(const Sea& /*sea*/, const Cascade& /*grid*/) {
    return {{"VARIATION_TILES", variation_tiles}};
}
gl::Defines define_grain(const Sea& sea, const Cascade& grid) {
    return {{"STREAKS_BITS", get_streak_grid(sea, grid).get_size_bits()}};
}

void set_foam_uniforms(const gl::Program& program, PassContext& context) {
    program.set_uniforms(context.foam_calibrator.get_uniforms(
        context.sea, context.instant,
        context.waves.get_breaking_field(get_breaking_grid(context.sea), context.blend)));
}

double get_streak_cache_key(const Sea& sea, double frame) {
    return std::floor(compute_streak_pattern(sea, frame));
}

// clang-format off
std::vector<Field> make_fields() {
    using enum Field::Kind;
    using enum Field::CacheLifetime;
    constexpr std::nullptr_t none = nullptr;
    const std::vector<std::string_view> foam{"excess", "grain", "drift", "streaks", "veered_streaks"};
    // Vectors are along U, along V and up.
    return {
        {"spectrum", "synth/evolve.comp", waves, {}, 1, get_own_grid, instant, exists_always, define_tables},
        {"spectrum_rate", "synth/evolve_rate.comp", waves, {}, 1, get_own_grid, instant, exists_always, define_tables},
        {"shift_rows", "synth/shift.comp", rows, {"spectrum"}, 2, get_own_grid, instant, exists_always, define_depth},
        {"shift", "", columns, {"shift_rows"}, 2},
        {"shift_rate", "synth/shift.comp", transform, {"spectrum_rate"}, 2, get_own_grid, instant, exists_always, define_depth},
        {"elevation_rows", "synth/sum.comp", rows, {"raised", "spectrum"}},
        {"elevation", "", columns, {"elevation_rows"}},
        {"elevation_rate", "synth/sum.comp", transform, {"raised_rate", "spectrum_rate"}},
        {"slope_u", "synth/slope.comp", transform, {"raised", "spectrum"}},
        {"slope_v", "", derivative, {"elevation_rows"}},
        {"strain_u", "synth/strain.comp", transform, {"spectrum"}, 1, get_own_grid, instant, exists_always, define_depth},
        {"strain_v", "", derivative, {"shift_rows"}, 2},
        {"top_sheet", "synth/top_sheet.comp", scattered, {"shift", "elevation"}},
        {"normal", "maps/normal.comp", composed, {"strain_u", "strain_v", "slope_u", "slope_v"}, 3},
        {"jacobian", "maps/jacobian.comp", composed, {"strain_u", "strain_v"}},
        {"variation", "maps/variation.comp", composed, {}, 3, get_own_grid, permanent, exists_always, define_variation},

        // Second order.
        {"long_waves", "synth/evolve.comp", waves, {}, 1, get_bound_wave_grid, instant, exists_always, define_tables},
        {"long_waves_rate", "synth/evolve_rate.comp", waves, {}, 1, get_bound_wave_grid, instant, exists_always, define_tables},
        {"orbits", "synth/orbits.comp", transform, {"long_waves"}, 4, get_bound_wave_grid},
        {"orbits_rate", "synth/orbits.comp", transform, {"long_waves_rate"}, 4, get_bound_wave_grid},
        {"products", "synth/products.comp", composed, {"orbits"}, 4, get_bound_wave_grid},
        {"products_rate", "synth/products.comp", composed, {"orbits", "orbits_rate"}, 4, get_bound_wave_grid},
        {"terms", "synth/hartley.comp", transform, {"products"}, 4, get_bound_wave_grid},
        {"terms_rate", "synth/hartley.comp", transform, {"products_rate"}, 4, get_bound_wave_grid},
        {"bound_waves", "synth/bound_waves.comp", composed, {"terms"}, 1, get_bound_wave_grid},
        {"bound_waves_rate", "synth/bound_waves.comp", composed, {"terms_rate"}, 1, get_bound_wave_grid},
        {"raised", "synth/add_bound_waves.comp", composed, {"spectrum", "bound_waves"}, 1, get_own_grid, instant, has_bound_waves},
        {"raised_rate", "synth/add_bound_waves.comp", composed, {"spectrum_rate", "bound_waves_rate"}, 1, get_own_grid, instant, has_bound_waves},

        // Foam.
        {"breakers", "synth/evolve.comp", waves, {}, 1, get_breaker_grid, instant, exists_always, define_tables},
        {"breaking", "synth/sum.comp", transform, {"breakers"}, 1, get_breaker_grid},
        {"ahead", "foam/ahead.comp", transform, {"breakers"}, 1, get_breaker_grid, instant, exists_always, none, set_foam_uniforms},
        {"trails", "foam/trails.comp", composed, {"trails", "breaking"}, 1, get_breaker_grid, ticks, exists_always, none, set_foam_uniforms, get_trail_history},
        {"residue", "foam/residue.comp", composed, {"residue", "breaking"}, 1, get_breaker_grid, ticks, exists_always, none, set_foam_uniforms, get_residue_history},
        {"excess", "foam/excess.comp", composed, {"trails", "breaking", "ahead"}, 2, get_breaker_grid, instant, exists_always, none, set_foam_uniforms},
        {"broken", "foam/broken.comp", composed, {"residue", "excess"}, 1, get_quarter_grid, instant, exists_always, none, set_foam_uniforms},
        {"drift", "foam/drift.comp", composed, {"broken"}, 1, get_quarter_grid, instant, needs_streaks, none, set_foam_uniforms},
        {"threads", "foam/threads.comp", ranked, {}, 2, get_lace_grid, permanent},
        {"lace", "foam/lace.comp", ranked, {"threads"}, 3, get_lace_grid, permanent},
        {"grain", "foam/grain.comp", ranked, {"threads"}, 2, get_foam_grid, permanent, exists_always, define_grain},
        {"streaks", "foam/streaks.comp", ranked, {}, 1, get_streak_grid, keyed, needs_streaks, none, set_foam_uniforms, none, get_streak_cache_key},
        {"veered_streaks", "foam/veered_streaks.comp", ranked, {}, 1, get_streak_grid, keyed, needs_veered_streaks, none, set_foam_uniforms, none, get_streak_cache_key},
        {"cover", "foam/parts.comp", composed, foam, 1, get_foam_grid, instant, exists_always, none, set_foam_uniforms},
        {"parts", "foam/parts.comp", composed, foam, 3, get_foam_grid, instant, exists_always, none, set_foam_uniforms},
        {"foam", "synth/downsample.comp", downsampled, {"cover"}},
        {"whitecaps", "synth/downsample.comp", downsampled, {"parts"}, 3},
        {"spray", "maps/spray.comp", composed, {"strain_u", "strain_v", "whitecaps"}, 3},
    };
}
// clang-format on

}  // namespace

const Field& find_field(std::string_view name) {
    static const std::vector<Field> fields = make_fields();
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found == fields.end()) throw std::logic_error(fmt::format("no field is named {}", name));
    return *found;
}

std::vector<const Field*> list_inputs(const Field& field, const Sea& sea, const Cascade& cascade) {
    std::vector<const Field*> inputs;
    for (const std::string_view name : field.inputs) {
        if (find_field(name).exists(sea, cascade)) inputs.push_back(&find_field(name));
    }
    if (field.starts_transform()) inputs.resize(1);
    return inputs;
}

std::vector<const Field*> list_cached_fields(const Map& map, const Sea& sea,
                                             const Cascade& cascade) {
    std::vector<const Field*> found;
    const std::function<void(const Field&)> collect_inputs = [&](const Field& field) {
        for (const Field* input_field : list_inputs(field, sea, cascade)) {
            if (std::ranges::count(found, input_field) > 0) continue;
            if (field.kind != Field::Kind::columns) found.push_back(input_field);
            collect_inputs(*input_field);
        }
    };
    for (const std::string_view name : map.fields) collect_inputs(find_field(name));
    return found;
}

// Waves beyond eight times the peak's wavenumber add little to the skewness.
double get_bound_wave_limit(const Sea& sea, const SpectrumParameters& parameters,
                            const Cascade& cascade) {
    return std::clamp(8 * count_peak_cycles(sea, parameters, cascade), 1.0,
                      get_bound_wave_resolution(sea, parameters, cascade) / 4.0);
}

}  // namespace ocean
