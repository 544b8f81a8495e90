#include "ship/trajectory.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace ocean {

// A dinghy of 4 m is 1.4 m wide, a yacht of 30 m is 7 m, and a tanker of 300 m is 44 m.
ShipTrajectory::ShipTrajectory(const Ship& ship, Clock clock)
    : length(ship.length),
      beam(ship.beam.value_or(7 * std::pow(length / 30, 0.8))),
      draught(ship.draught.value_or(length * 1.6 / 30)),
      ship_(ship),
      clock_(std::move(clock)) {
    const std::vector<Curve::Keyframe>& keys = ship_.path[0].get_keyframes();
    std::optional<glm::dvec2> last;
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const auto get_step_at = [&](double fraction) {
            return get_step(std::lerp(keys[i].frame, keys[i + 1].frame, fraction));
        };
        if (glm::length(get_step_at(0.02)) * glm::length(get_step_at(0.98)) > 0) {
            if (!last) rest_headings_.assign(i, glm::normalize(get_step_at(0.02)));
            last = glm::normalize(get_step_at(0.98));
        }
        if (last) rest_headings_.push_back(*last);
    }
    rest_headings_.resize(keys.size(), last.value_or(glm::dvec2(1, 0)));
}

double ShipTrajectory::find_frame(double seconds) const {
    constexpr double max_frame = 1e9;
    return std::clamp(clock_.find_earlier_frame(clock_.get_instant(0), get_seconds(0) - seconds),
                      -max_frame, max_frame);
}

glm::dvec2 ShipTrajectory::get_position(double frame) const {
    return {ship_.path[0].evaluate(frame), ship_.path[1].evaluate(frame)};
}

glm::dvec2 ShipTrajectory::get_step(double frame) const {
    constexpr double delta = 0.01;
    return (get_position(frame + delta) - get_position(frame - delta)) / (2 * delta);
}

Pose ShipTrajectory::get_pose_at_frame(double frame) const {
    const glm::dvec2 step = get_step(frame);
    glm::dvec2 forward = glm::length(step) > 1e-7
                             ? glm::normalize(step)
                             : rest_headings_[ship_.path[0].find_segment(frame)];
    if (ship_.heading) {
        const double angle = to_radians(ship_.heading->evaluate(frame));
        forward = {std::cos(angle), std::sin(angle)};
    }
    return {get_position(frame), forward, ship_.waves.evaluate(frame), ship_.foam.evaluate(frame)};
}

glm::dvec2 ShipTrajectory::get_velocity(double seconds) const {
    constexpr double delta = 0.1;
    return (get_position(find_frame(seconds + delta)) - get_position(find_frame(seconds - delta))) /
           (2 * delta);
}

Frames ShipTrajectory::list_control_frames() const {
    Frames all;
    for (const Curve& curve : {ship_.waves, ship_.heading.value_or(ship_.waves)}) {
        Frames frames;
        for (const Curve::Keyframe& key : curve.get_keyframes()) frames.push_back(key.frame);
        all = merge_frames(all, frames);
    }
    return all;
}

std::vector<ShipTrajectory::SpeedSample> ShipTrajectory::sample_speeds(
    const Frames& extra_frames) const {
    constexpr int segment_count = 8;
    const std::vector<Curve::Keyframe>& keys = ship_.path[0].get_keyframes();
    Frames frames{keys.front().frame - 1};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const int next = i + 1 < keys.size() ? keys[i + 1].frame : keys[i].frame + 1;
        for (int frame = keys[i].frame; frame < next;
             frame += (next - keys[i].frame) / segment_count + 1)
            frames.push_back(frame);
    }
    std::vector<SpeedSample> all;
    for (const int frame : merge_frames(frames, extra_frames)) {
        const double metres = glm::distance(get_position(frame), get_position(frame + 1));
        const double seconds = get_seconds(frame + 1) - get_seconds(frame);
        const double frozen_speed = metres > 0 ? std::numeric_limits<double>::infinity() : 0;
        all.push_back({frame, seconds > 0 ? metres / seconds : frozen_speed});
    }
    return all;
}

}  // namespace ocean
