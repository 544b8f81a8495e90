// A wake's amplitude varies tenfold with the Froude numbers of length and depth, so no formula
// bounds it closely. It is measured on small grids, at the frames where it can be largest.
#include "ship/wake_bound.hpp"

#include <glm/geometric.hpp>

#include <set>

#include "statistics/representative_frames.hpp"

namespace ocean {
namespace {

constexpr int sample_resolution = 128;
constexpr std::size_t max_sample_count = 8;
// Covers the coarser grid, the frames between samples, and a ship that crosses its own wake.
constexpr double safety_factor = 1.9;

// Frames that differ most in speed, gain and drift angle.
std::set<int> select_frames(const WakeGrid& wake_grid) {
    const ShipTrajectory& trajectory = *wake_grid.trajectory;
    std::map<int, double> speeds;
    Frames frames;
    for (const ShipTrajectory::SpeedSample& sample :
         trajectory.sample_speeds(trajectory.list_control_frames())) {
        speeds[sample.frame] = sample.speed;
        frames.push_back(sample.frame);
    }
    const auto get_features = [&](int frame) {
        const Pose pose = trajectory.get_pose_at_frame(frame);
        const glm::dvec2 step = trajectory.get_pose_at_frame(frame + 1).position - pose.position;
        const double drift = std::abs(step.x * pose.forward.y - step.y * pose.forward.x) /
                             (glm::length(step) + 1e-9);
        const double speed = speeds.at(frame) / wake_grid.top_speed;
        return std::vector{speed, speed * std::log1p(pose.waves), speed * drift};
    };
    const int fastest = std::ranges::max(frames, {}, [&](int frame) { return speeds.at(frame); });
    std::set<int> selected;
    for (const auto& [frame, representative] :
         assign_representatives(frames, get_features, fastest, max_sample_count, 0.1))
        selected.insert(representative);
    return selected;
}

}  // namespace

double compute_wake_bound(Synthesizer& synthesizer, const WakeGrid& wake_grid) {
    // The first window resolves the hull. The full one has enough history for the long waves of
    // a fast ship, and for those that build up near the critical speed in shallow water.
    const std::set<double> sides{std::min(5 * wake_grid.trajectory->length, wake_grid.grid.size),
                                 wake_grid.grid.size};
    const std::set<int> frames = select_frames(wake_grid);
    ComputeDispatcher dispatcher(synthesizer);
    float largest = 0;
    for (const double side : sides) {
        Wake wake(dispatcher,
                  {wake_grid.trajectory, wake_grid.top_speed, {0, side, sample_resolution, {}}});
        for (const int frame : frames) {
            const Planes shape = wake.get_shape(frame);
            const std::array parts{shape[0].download(), shape[1].download(), shape[2].download()};
            for (std::size_t i = 0; i < parts[0].size(); ++i)
                largest = std::max(largest,
                                   glm::length(glm::vec3(parts[0][i], parts[1][i], parts[2][i])));
        }
    }
    return safety_factor * largest;
}

}  // namespace ocean
