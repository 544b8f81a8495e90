#include "foam/breaking.hpp"

#include <algorithm>

#include "foam/cover.hpp"
#include "foam/grids.hpp"

namespace ocean {
namespace {

constexpr double pattern_angle = two_pi / 24;

double compute_normal_density(double x) {
    return std::exp(-x * x / 2) / std::sqrt(two_pi);
}

double compute_normal_tail(double x) {
    return std::erfc(x / std::numbers::sqrt2) / 2;
}

struct Decay {
    double decay_rate;  ///< Of the excess, in a second.
    double max_age;     ///< The oldest independent sample's age, in seconds. A loop limits it.
    double period;      ///< The sampling interval, in seconds.
    double rate;        ///< The standard deviation of the field's rate of change, per second.

    double interpolated_deviation;

    Decay(const Clock& clock, FoamHistory history, BreakingField field)
        : decay_rate(glsl::HISTORY_RANGE / std::max(history.seconds, 1e-6)),
          period(history.stride * clock.get_tick_seconds()),
          rate(field.tick_deviation / clock.get_tick_seconds()),
          interpolated_deviation(field.interpolated_deviation) {
        max_age = clock.is_looping() ? clock.get_unit_seconds() - period : history.seconds;
    }
};

// The probability that a history exceeds `level` at a point: that the field is that far above the
// threshold now, or crossed a barrier downwards at some age. The barrier is higher for older
// breaking, which has decayed. Rice 1944 gives the rate of such crossings.
double compute_exceedance_probability(double level, double threshold, const Decay& decay) {
    constexpr int steps = 12;
    const double span = std::min((glsl::MAX_EXCESS - level) / decay.decay_rate, decay.max_age);
    const double rise = decay.decay_rate / (glsl::EXCESS_GAIN * decay.rate);
    const double rice =
        decay.rate * (compute_normal_density(rise) - rise * compute_normal_tail(rise));
    double crossings = 0;
    for (int step = 0; step < steps && span > 0; ++step) {
        const double barrier =
            threshold +
            (level + decay.decay_rate * span * (step + 0.5) / steps) / glsl::EXCESS_GAIN;
        // Crests that pass between two samples are missed.
        const double sampled_rate = compute_normal_tail(barrier) / decay.period;
        crossings +=
            sampled_rate *
            std::erf(0.886 * compute_normal_density(barrier) * rice / (sampled_rate + 1e-300)) /
            compute_normal_tail(-barrier) * span / steps;
    }
    // Crests come more regularly than chance, so where crossings are likely, fewer points escape
    // them all. The square term is fitted to baked covers up to 0.9.
    return 1 - compute_normal_tail((-threshold - level / glsl::EXCESS_GAIN) /
                                   decay.interpolated_deviation) *
                   std::exp(-crossings * (1 + 0.5 * crossings));
}

// The mean of compute_amount() in shaders/foam/amount.glsl, which is 0 to 1 over FULL_EXCESS, with
// noise that is even over RAGGED either way.
double compute_mean_amount(double threshold, const Decay& decay) {
    constexpr int levels = 16;
    const double low = -glsl::EDGE_NOISE;
    const double width = (glsl::FULL_EXCESS + 2 * glsl::EDGE_NOISE) / levels;
    double mean = 0;
    for (int i = 0; i < levels; ++i) {
        const double level = low + width * (i + 0.5);
        const double overlap = std::min<double>(level + glsl::EDGE_NOISE, glsl::FULL_EXCESS) -
                               std::max(level - glsl::EDGE_NOISE, 0.0);
        mean += compute_exceedance_probability(level, threshold, decay) * width * overlap /
                (2 * glsl::EDGE_NOISE * glsl::FULL_EXCESS);
    }
    return mean;
}

void calibrate_threshold(glsl::Foam& foam, const Sea& sea, FoamCover target, BreakingField field) {
    const double cover = field.tick_deviation > 0 ? target.coverage : 0;
    const double whitecaps = cover * (1 - target.streaks);
    // Patches are solid only in a storm, or if the cover asks for it.
    const double densest = std::min(0.36 + 0.85 * whitecaps + 0.4 * target.storm_factor, 1.0);
    const Decay trails(sea.clock, get_trail_history(sea), field);
    const Decay instant(sea.clock, {0, 1}, field);
    double low = -8;
    double high = 8;
    for (int step = 0; step < 18 && whitecaps > 0; ++step) {
        const double threshold = (low + high) / 2;
        const double patches = densest * compute_mean_amount(threshold, trails);
        // Fronts fill the holes in the patches under them, of which a storm's have few.
        const double fronts = 0.36 * (1 - 0.8 * target.storm_factor) * (1 - patches) *
                              compute_mean_amount(threshold, instant);
        (patches + fronts >= whitecaps ? low : high) = threshold;
    }
    const double threshold = whitecaps > 0 ? low : 100;
    // Streaks show only between whitecaps. Up to half of them lie where crests have broken.
    const double streaks = (cover - whitecaps) / std::max(1 - whitecaps, 1e-9);
    const double residue =
        whitecaps > 0 ? compute_mean_amount(threshold, {sea.clock, get_residue_history(sea), field})
                      : 0;
    const double in_residue = std::min(0.5 * streaks * (1 - streaks), 0.5 * residue);
    foam.threshold = static_cast<float>(threshold);
    foam.max_density = static_cast<float>(densest);
    foam.even_streaks = static_cast<float>(streaks - in_residue);
    foam.residue_streaks = static_cast<float>(in_residue / std::max(residue, 1e-9));
}

// A history contains breaking from earlier parameters. If the coverage has fallen since, only this
// fraction of it is visible, so that foam vanishes when the coverage reaches 0.
float compute_visible_fraction(const Sea& sea, Instant instant, FoamHistory history, double cover) {
    constexpr int sample_count = 3;
    double earlier = 0;
    for (int sample = 0; sample < sample_count && sea.is_animated(); ++sample) {
        const double frame =
            sea.clock.find_earlier_frame(instant, history.seconds * (sample + 0.5) / sample_count);
        earlier += compute_foam_cover(sea, sea.get_parameters(frame)).get_whitecap_coverage() /
                   sample_count;
    }
    return static_cast<float>(cover < earlier ? cover / earlier : 1);
}

}  // namespace

double FoamHistory::count_decay_steps(const Clock& clock) const {
    const double fraction = stride * clock.get_tick_seconds() / std::max(seconds, 1e-6);
    return std::ceil(glsl::HISTORY_STEPS * std::min(fraction, 1.0));
}

std::int64_t FoamHistory::find_last_tick(const Clock& clock, double time) const {
    const std::int64_t tick = clock.find_last_tick(time);
    return tick - (tick % stride + stride) % stride;
}

FoamHistory get_trail_history(const Sea& sea) {
    return {sea.foam_lifetime, 1};
}

FoamHistory get_residue_history(const Sea& sea) {
    return {4 * sea.foam_lifetime, Clock::max_stride};
}

bool has_streaks(const Sea& sea) {
    return std::ranges::any_of(sea.list_sample_frames(), [&](int frame) {
        return compute_foam_cover(sea, sea.get_parameters(frame)).streaks > 0;
    });
}

double compute_streak_pattern(const Sea& sea, double frame) {
    const double angle =
        sea.get_parameters(frame).get_downwind() - sea.get_roughest_parameters().get_downwind();
    return std::remainder(angle, two_pi) / pattern_angle;
}

glsl::Foam FoamCalibrator::get_uniforms(const Sea& sea, Instant instant, BreakingField field) {
    const SpectrumParameters parameters = sea.get_parameters(instant.frame);
    const FoamCover cover = compute_foam_cover(sea, parameters);
    const std::array target{cover.coverage, cover.streaks, cover.storm_factor, field.tick_deviation,
                            field.interpolated_deviation};
    if (std::exchange(calibrated_for_, target) != target)
        calibrate_threshold(foam_, sea, cover, field);

    const auto get_history_state = [&](FoamHistory history) {
        const double age = sea.clock.get_seconds_since(
            history.find_last_tick(sea.clock, instant.time), instant.time);
        const double steps = history.count_decay_steps(sea.clock);
        // A history that decays within one tick is empty.
        const double faded = steps == glsl::HISTORY_STEPS
                                 ? 1
                                 : age / (history.stride * sea.clock.get_tick_seconds());
        return glm::vec2(steps, steps * faded);
    };
    foam_.trail = get_history_state(get_trail_history(sea));
    foam_.residue = get_history_state(get_residue_history(sea));

    const double pattern = compute_streak_pattern(sea, instant.frame);
    const double heading =
        sea.get_roughest_parameters().get_downwind() + pattern_angle * std::floor(pattern);
    foam_.headings = {std::cos(heading), std::sin(heading), std::cos(heading + pattern_angle),
                      std::sin(heading + pattern_angle)};
    foam_.veer = static_cast<float>(pattern - std::floor(pattern));
    const Cascade grid = get_breaking_grid(sea);
    foam_.wavelength = static_cast<float>(compute_breaking_wavelength(sea, parameters, grid));
    // A storm's threads are finer, beside its breakers.
    foam_.breakers = static_cast<float>(
        grid.size / compute_breaking_wavelength(sea, sea.get_roughest_parameters(), grid) *
        (1 + 1.5 * compute_storm_factor(sea.get_roughest_parameters())));
    if (std::exchange(visible_at_, instant) != instant) {
        visible_fractions_ = {compute_visible_fraction(sea, instant, get_trail_history(sea),
                                                       cover.get_whitecap_coverage()),
                              compute_visible_fraction(sea, instant, get_residue_history(sea),
                                                       cover.get_whitecap_coverage())};
    }
    glsl::Foam foam = foam_;
    foam.max_density *= visible_fractions_.x;
    foam.residue_streaks *= visible_fractions_.y;
    return foam;
}

}  // namespace ocean
