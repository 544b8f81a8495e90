#include "statistics/representative_frames.hpp"

#include <algorithm>

namespace ocean {
namespace {

constexpr std::size_t max_representative_count = 40;

// The spectra's shapes and relative heights. The total height only scales the statistics.
std::vector<double> compute_features(const SpectrumParameters& parameters) {
    const double height = parameters.get_relative_height();
    std::vector<double> features{0.3 * std::log(height + 1e-3), parameters.choppiness,
                                 parameters.speed,
                                 10.0 * static_cast<double>(parameters.systems.size())};
    for (const WaveSystem& system : parameters.systems) {
        features.insert(features.end(),
                        {2 * std::log(system.peak_omega), system.get_relative_height() / height,
                         0.2 * std::log(system.gamma)});
    }
    return features;
}

double compute_squared_distance(const std::vector<double>& a, const std::vector<double>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) sum += std::pow(a[i] - b[i], 2);
    return sum;
}

}  // namespace

// Gonzalez 1985: the next representative is the frame that is least like any so far.
std::map<int, int> assign_representatives(const Frames& frames, const FrameFeatures& get_features,
                                          int first_frame, std::size_t max_count,
                                          double tolerance) {
    std::vector<std::vector<double>> features;
    for (const int frame : frames) features.push_back(get_features(frame));
    std::map<int, int> representatives;
    std::vector<double> distances(frames.size(), INFINITY);
    auto next = std::ranges::lower_bound(frames, first_frame) - frames.begin();
    for (std::size_t count = 0; count < max_count && distances[next] > tolerance * tolerance;
         ++count) {
        for (std::size_t i = 0; i < frames.size(); ++i) {
            const double distance = compute_squared_distance(features[i], features[next]);
            if (distance >= distances[i]) continue;
            distances[i] = distance;
            representatives[frames[i]] = frames[next];
        }
        next = std::ranges::max_element(distances) - distances.begin();
    }
    return representatives;
}

std::map<int, int> select_representative_frames(const Sea& sea) {
    const Frames frames = sea.list_sample_frames();
    if (frames.size() > max_representative_count) {
        return assign_representatives(
            frames, [&](int frame) { return compute_features(sea.get_parameters(frame)); },
            sea.get_roughest_frame(), max_representative_count, 0);
    }
    std::map<int, int> representatives;
    for (const int frame : frames) representatives[frame] = frame;
    return representatives;
}

}  // namespace ocean
