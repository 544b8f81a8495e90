// Converts frames to wave time. A wave's phase, in turns, is its frequency times the time, both in
// double and in the clock's unit: one second, or the loop's duration if there is a loop. In a loop
// every frequency is an integer and time wraps at 1, so that frames repeat exactly.
#pragma once

#include <cstdint>
#include <optional>

#include "settings/settings.hpp"

namespace ocean {

struct Instant {
    double time = 0;   ///< In the clock's unit.
    double frame = 0;  ///< Fractional for a tick. Always 0 in a loop, which has no keyframes.
    bool operator==(const Instant&) const = default;
};

class Clock {
public:
    /// A loop's tick count is a multiple of this, so that a foam history can use a stride up to it.
    static constexpr int max_stride = 4;

    explicit Clock(const Settings& settings);

    bool is_looping() const { return loop_frames_ > 0; }
    /// The unit, in seconds.
    double get_unit_seconds() const { return unit_; }

    /// Turns per unit of a wave of angular frequency `omega`.
    double to_frequency(double omega) const;
    /// The angular frequency after rounding to the loop, in rad/s.
    double round_omega(double omega) const;
    Instant get_instant(int frame) const;

    // Foam histories sample the sea at ticks: fixed times about 1/8 s apart, with an integer count
    // per loop.
    double get_tick_seconds() const { return unit_ / static_cast<double>(ticks_per_unit_); }
    std::int64_t find_last_tick(double time) const;
    /// The instant of `tick`, for a history that is evaluated at `now`. If the clock is frozen,
    /// every tick has the parameters of `now`.
    Instant get_tick_instant(std::int64_t tick, Instant now) const;
    /// The frame that is `seconds` of sea time before `now`. Not valid in a loop.
    double find_earlier_frame(Instant now, double seconds) const {
        return is_frozen() ? now.frame : find_frame(now.time - seconds);
    }
    bool is_frozen() const { return !speeds_ && speed_ == 0; }
    double get_seconds_since(std::int64_t tick, double time) const;
    /// The number of ticks from `from` to `to`. In a loop it is never negative.
    std::int64_t count_ticks_between(std::int64_t from, std::int64_t to) const;

private:
    double find_frame(double time) const;

    Ratio fps_;
    double speed_;
    std::optional<Curve> speeds_;
    double offset_;
    int loop_frames_;
    double unit_;
    std::int64_t ticks_per_unit_;
};

}  // namespace ocean
