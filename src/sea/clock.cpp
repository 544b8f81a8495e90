#include "sea/clock.hpp"

#include <algorithm>

#include "sea/water.hpp"

namespace ocean {
namespace {

std::int64_t wrap_index(std::int64_t value, std::int64_t period) {
    return (value % period + period) % period;
}

}  // namespace

Clock::Clock(const Settings& settings)
    : fps_(settings.fps),
      speed_(settings.speed),
      offset_(settings.offset),
      loop_frames_(speed_ > 1e-12 ? settings.loop_frames : 0),
      unit_(is_looping() ? speed_ * loop_frames_ / fps_.to_double() : 1),
      ticks_per_unit_(max_stride *
                      std::max<std::int64_t>(std::llround(8 * unit_ / max_stride), 1)) {
    if (settings.curves.contains("time.speed")) speeds_ = settings.curves.at("time.speed");
}

double Clock::to_frequency(double omega) const {
    const double turns = omega * unit_ / two_pi;
    return is_looping() ? std::max(std::nearbyint(turns), 1.0) : turns;
}

double Clock::round_omega(double omega) const {
    return to_frequency(omega) * two_pi / unit_;
}

Instant Clock::get_instant(int frame) const {
    if (!is_looping()) {
        const double frames = speeds_ ? speeds_->integrate(frame) : speed_ * frame;
        return {offset_ + frames * fps_.denominator / fps_.numerator, static_cast<double>(frame)};
    }
    const double time = std::fmod(offset_ / unit_, 1) +
                        static_cast<double>(wrap_index(frame, loop_frames_)) / loop_frames_;
    return {time - std::floor(time)};
}

std::int64_t Clock::find_last_tick(double time) const {
    return static_cast<std::int64_t>(std::floor(time * static_cast<double>(ticks_per_unit_)));
}

Instant Clock::get_tick_instant(std::int64_t tick, Instant now) const {
    const double time =
        static_cast<double>(is_looping() ? wrap_index(tick, ticks_per_unit_) : tick) /
        static_cast<double>(ticks_per_unit_);
    return {time, is_looping() || is_frozen() ? now.frame : find_frame(time)};
}

// The first frame that reaches the time. Where none does, as the clock is frozen, one before or
// after every key.
double Clock::find_frame(double time) const {
    const double target = (time - offset_) * fps_.to_double();
    double low = -2.0 * max_frame_number;
    double high = -low;
    for (int step = 0; step < 56; ++step) {
        const double middle = (low + high) / 2;
        ((speeds_ ? speeds_->integrate(middle) : speed_ * middle) < target ? low : high) = middle;
    }
    return high;
}

double Clock::get_seconds_since(std::int64_t tick, double time) const {
    return time * unit_ - static_cast<double>(tick) * get_tick_seconds();
}

std::int64_t Clock::count_ticks_between(std::int64_t from, std::int64_t to) const {
    return is_looping() ? wrap_index(to - from, ticks_per_unit_) : to - from;
}

}  // namespace ocean
