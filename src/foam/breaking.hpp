// Calibrates the breaking threshold, so that the sea has the requested foam coverage.
//
// Crests break where the breaking field, the surface's compression along the wind, passes a
// threshold. The field is Gaussian, so the cover follows from its spectrum alone, without baking.
#pragma once

#include "foam/inputs.hpp"
#include "sea/sea.hpp"

namespace ocean {

/// A decaying record of earlier breaking.
struct FoamHistory {
    double seconds;  ///< The time in which the strongest breaking decays to 0.
    int stride;      ///< The sampling interval, in ticks.

    /// The decay per sample, as an integer number of the glsl::HISTORY_STEPS levels.
    double count_decay_steps(const Clock& clock) const;
    std::int64_t find_last_tick(const Clock& clock, double time) const;
};

/// For patches of foam.
FoamHistory get_trail_history(const Sea& sea);
/// For the streaks that they turn into.
FoamHistory get_residue_history(const Sea& sea);

bool has_streaks(const Sea& sea);

/// When the wind turns, streaks cross-fade between patterns 15 degrees apart. Returns the
/// fractional pattern index at `frame`.
double compute_streak_pattern(const Sea& sea, double frame);

/// Standard deviations of the breaking field, normalised so that the field that histories sample
/// has 1.
struct BreakingField {
    double tick_deviation = 0;          ///< Of the change over one tick; 0 if there are no waves.
    double interpolated_deviation = 1;  ///< Of the field, interpolated between texels.
};

/// Computes the uniforms of shaders/foam.
class FoamCalibrator {
public:
    glsl::Foam get_uniforms(const Sea& sea, Instant instant, BreakingField field);

private:
    std::array<double, 5> calibrated_for_{-1};
    glsl::Foam foam_{};
    std::optional<Instant> visible_at_;
    glm::vec2 visible_fractions_{1};  ///< For the trail and residue histories.
};

}  // namespace ocean
