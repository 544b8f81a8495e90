#include "bake/rounding.hpp"

namespace ocean {
namespace {

// The first cascade is most of the bytes, and so gets this fraction of the error's variance.
constexpr double first_cascade_fraction = 0.75;
// For each unit of tolerance: the step of a map that runs from 0 to 1, and the most that a length's
// is of its usual change from texel to texel, so that a close-up shows no terraces.
constexpr double unit_steps = 8;
constexpr double texel_steps = 250;

}  // namespace

float compute_rounding_step(const Sequence& sequence, const Settings& settings, const Sea& sea,
                            WaveTables& waves) {
    if (settings.tolerance == 0 || !sequence.is_periodic()) return 0;
    double step = unit_steps * settings.tolerance;
    if (sequence.map->has_trait(Map::length)) {
        const SeaState state = waves.get_state(sea.get_roughest_frame());
        const Cascade& cascade = sea.cascades[sequence.cascade];
        const auto other_cascade_count = static_cast<double>(sea.cascades.size() - 1);
        const double fraction = other_cascade_count == 0 ? 1
                                : cascade.index == 0
                                    ? first_cascade_fraction
                                    : (1 - first_cascade_fraction) / other_cascade_count;
        // Rounding adds a twelfth of the step's square to each of three parts.
        step = settings.tolerance *
               std::min(round_statistic(state.height) * std::sqrt(4 * fraction),
                        texel_steps *
                            std::sqrt(round_statistic(state.slope_variances[cascade.index])) *
                            cascade.size / cascade.resolution);
        // As fast as its shortest waves move.
        if (sequence.map->has_trait(Map::rate))
            step *= sea.water.compute_omega(two_pi / cascade.get_min_wavelength()) *
                    sea.get_roughest_parameters().speed;
        step *= get_output_format(settings).get_units_per_metre();
    }
    return step > 1e-20 ? std::ldexp(1.0F, std::ilogb(step)) : 0;
}

}  // namespace ocean
