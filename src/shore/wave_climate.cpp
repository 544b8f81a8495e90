#include "shore/wave_climate.hpp"

#include <set>

#include "base/angles.hpp"
#include "statistics/representative_frames.hpp"

namespace ocean {
namespace {

constexpr std::size_t max_sample_count = 48;
constexpr int max_heading_count = 16;
constexpr double degrees_per_heading = 15;
constexpr double degrees_per_shelter = 25;

Frames list_candidate_frames(const Frames& keys) {
    const int segment_count = std::clamp(1024 / static_cast<int>(keys.size()), 1, 32);
    std::set<int> frames(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
        for (int segment = 1; segment < segment_count; ++segment)
            frames.insert(
                static_cast<int>(std::lerp(keys[i - 1], keys[i], 1.0 * segment / segment_count)));
    }
    return {frames.begin(), frames.end()};
}

double estimate_total_height(const Sea& sea, const SpectrumParameters& parameters) {
    double height = 0;
    for (const WaveSystem& system : parameters.systems)
        height = std::hypot(height, sea.estimate_height(system));
    return height;
}

}  // namespace

WaveClimate::WaveClimate(const Sea& sea) {
    const Frames candidates = list_candidate_frames(sea.get_wave_keyframes());
    std::map<int, std::vector<double>> features;
    std::pair<double, int> highest(-1, 0);
    // By system: its first direction, and the least and greatest angles from that.
    std::map<std::string, glm::dvec3> turns;
    const double first_downwind = sea.get_roughest_parameters().get_downwind();
    glm::dvec2 downwind_range(0);
    for (const int frame : candidates) {
        const SpectrumParameters parameters = sea.get_parameters(frame);
        const double height = estimate_total_height(sea, parameters);
        highest = std::max(highest, {height, frame});
        max_choppiness = std::max(max_choppiness, parameters.choppiness);
        if (const double turn = std::remainder(parameters.get_downwind() - first_downwind, two_pi);
            height > 0)
            downwind_range = {std::min(downwind_range.x, turn), std::max(downwind_range.y, turn)};
        std::vector<double>& frame_features =
            features[frame] = {static_cast<double>(parameters.systems.size())};
        for (const WaveSystem& system : parameters.systems) {
            const double weight = sea.estimate_height(system) / height;
            frame_features.insert(frame_features.end(), {weight * std::cos(system.direction),
                                                         weight * std::sin(system.direction),
                                                         std::log(system.peak_omega)});
            glm::dvec3& turn =
                turns.try_emplace(system.table, system.direction, 0, 0).first->second;
            const double angle = std::remainder(system.direction - turn.x, two_pi);
            turn = {turn.x, std::min(turn.y, angle), std::max(turn.z, angle)};
        }
    }
    for (const auto& [frame, representative] : assign_representatives(
             candidates, [&](int frame) { return features.at(frame); }, highest.second,
             max_sample_count, 0.06)) {
        if (frame == representative) frames.push_back(frame);
    }
    for (const auto& [table, turn] : turns)
        heading_count += static_cast<int>((turn.z - turn.y) / to_radians(degrees_per_heading));
    heading_count = std::min(heading_count, max_heading_count);
    const auto steps = static_cast<int>(
        std::round((downwind_range.y - downwind_range.x) / to_radians(degrees_per_shelter)));
    for (int step = 0; step <= steps; ++step)
        downwinds.push_back(
            first_downwind +
            (steps == 0 ? 0 : std::lerp(downwind_range.x, downwind_range.y, 1.0 * step / steps)));
}

double WaveClimate::compute_max_height(Synthesizer& synthesizer) const {
    double height = 0;
    for (const int frame : frames)
        height = std::max(height, compute_open_height(synthesizer, frame));
    return height;
}

double compute_open_height(Synthesizer& synthesizer, double frame) {
    double height = synthesizer.waves.get_height(find_blend(synthesizer.sea, frame));
    for (const GridWave& wave : synthesizer.sea.regular_waves)
        height = std::hypot(height, wave.requested.height);
    return height;
}

double compute_unbroken_depth(const ShoreDomain& domain, double wave_height) {
    return std::min(2.5 * wave_height + 0.5, 0.8 * domain.water.depth);
}

// The layer is the local wave minus the open sea's. The two can have opposite phases, and the local
// one shoals, focuses and reflects until its depth limits it.
double estimate_wave_bound(Synthesizer& synthesizer, const ShoreDomain& domain,
                           const WaveClimate& climate) {
    const SeaState& state = synthesizer.waves.get_state();
    const double height = climate.compute_max_height(synthesizer);
    // A lake's local wave is the open sea's, or less.
    if (domain.is_lake) return 0.7 * state.get_displacement_bound();
    const double depth = compute_unbroken_depth(domain, height);
    const double orbit_ratio =
        1 / std::tanh(two_pi * depth / domain.compute_wavelength(domain.peak_omega, depth));
    const double amplitude = std::min(1.5 * height, 0.25 * depth);
    // Vertical and horizontal motion are a quarter of a period apart.
    const double local = amplitude * std::max(climate.max_choppiness * orbit_ratio, 1.0);
    return 1.3 * (std::max(state.vertical_bound, state.horizontal_bound) + local);
}

}  // namespace ocean
