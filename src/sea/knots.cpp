#include "sea/knots.hpp"

#include <algorithm>
#include <numeric>

namespace ocean {
namespace {

// The parameters that determine the wave amplitudes.
struct SpectrumFeatures {
    /// Each in units over which a spectrum changes about linearly.
    std::vector<double> shape;
    std::vector<double> heights;

    SpectrumFeatures(const Sea& sea, double frame, double from) {
        const SpectrumParameters parameters = sea.get_parameters(frame);
        const SpectrumParameters first = sea.get_parameters(from);
        for (std::size_t i = 0; i < parameters.systems.size(); ++i) {
            const WaveSystem& current = parameters.systems[i];
            const WaveSystem& reference = i < first.systems.size() ? first.systems[i] : current;
            const double spread =
                current.spreading == Spreading::cos_2s ? std::min(current.spread, 0.4) : 0.4;
            shape.insert(
                shape.end(),
                {std::log(current.peak_omega) / 0.1,
                 std::remainder(current.direction - reference.direction, two_pi) / (0.8 * spread),
                 std::log(current.spread) / 0.4, std::log(current.gamma) / 0.5,
                 std::sqrt(current.upwind) / 0.3, current.elongation / 0.3,
                 std::log(current.wind_ratio) / 0.25});
            heights.push_back(current.get_relative_height());
        }
    }

    bool operator==(const SpectrumFeatures&) const = default;
};

bool is_blend_accurate(const Sea& sea, double before, double after) {
    const SpectrumFeatures a(sea, before, before);
    const SpectrumFeatures b(sea, after, before);
    for (const double fraction : {0.2, 0.5, 0.8}) {
        const SpectrumFeatures interior(sea, std::lerp(before, after, fraction), before);
        if (a.shape.size() != b.shape.size() || a.shape.size() != interior.shape.size())
            return false;
        for (std::size_t i = 0; i < a.shape.size(); ++i) {
            if (std::abs(a.shape[i] - b.shape[i]) > 1 ||
                std::abs(std::lerp(a.shape[i], b.shape[i], fraction) - interior.shape[i]) > 0.06) {
                return false;
            }
        }
        for (std::size_t i = 0; i < a.heights.size(); ++i) {
            if (std::abs(std::lerp(a.heights[i], b.heights[i], fraction) - interior.heights[i]) >
                0.015 * std::ranges::max(interior.heights)) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

Blend find_blend(const Sea& sea, double frame) {
    const Frames& keys = sea.get_wave_keyframes();
    const auto next = std::ranges::upper_bound(keys, frame, {}, [](int key) { return 1.0 * key; });
    if (next == keys.begin()) return {keys.front(), keys.front(), 0};
    if (next == keys.end()) return {keys.back(), keys.back(), 0};
    int before = *std::prev(next);
    int after = *next;
    while (before + 1 < after && !is_blend_accurate(sea, before, after)) {
        const int middle = std::midpoint(before, after);
        (frame < middle ? after : before) = middle;
    }
    if (frame == before ||
        SpectrumFeatures(sea, before, before) == SpectrumFeatures(sea, after, before)) {
        return {before, before, 0};
    }
    return {before, after, (frame - before) / (1.0 * after - before)};
}

}  // namespace ocean
