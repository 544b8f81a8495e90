// A ship's dimensions, and its pose at any sea time. It needs no OpenGL.
#pragma once

#include <glm/vec2.hpp>

#include "sea/sea.hpp"

namespace ocean {

struct Pose {
    glm::dvec2 position;
    glm::dvec2 forward;  ///< The unit vector towards the bow.
    double waves;        ///< The values of `ship.N.waves` and `ship.N.foam`.
    double foam;
};

class ShipTrajectory {
public:
    ShipTrajectory(const Ship& ship, Clock clock);

    double get_seconds(int frame) const { return clock_.get_instant(frame).time; }
    Pose get_pose_at_frame(double frame) const;
    Pose get_pose_at_time(double seconds) const { return get_pose_at_frame(find_frame(seconds)); }
    /// In metres per second of sea time.
    glm::dvec2 get_velocity(double seconds) const;

    /// The mean speed over a frame, in m/s. It is infinite if the ship moves while the clock is
    /// frozen.
    struct SpeedSample {
        int frame;
        double speed;
    };
    /// Samples at and between the path's keyframes, and at `extra_frames`.
    std::vector<SpeedSample> sample_speeds(const Frames& extra_frames) const;

    /// The frames with a key of `waves` or `heading`.
    Frames list_control_frames() const;

    double length;
    double beam;
    double draught;

private:
    double find_frame(double seconds) const;
    glm::dvec2 get_position(double frame) const;
    glm::dvec2 get_step(double frame) const;

    Ship ship_;
    Clock clock_;
    std::vector<glm::dvec2>
        rest_headings_;  ///< Per keyframe: the heading to use if the ship is at rest.
};

}  // namespace ocean
