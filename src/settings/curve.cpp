#include "settings/curve.hpp"

#include <algorithm>
#include <cassert>

namespace ocean {

Curve::Curve(std::vector<Keyframe> keys, bool extrapolates)
    : keyframes_(std::move(keys)), slopes_(keyframes_.size()), areas_{0} {
    assert(!keyframes_.empty());
    const auto width = [&](std::size_t i) {
        return 1.0 * keyframes_[i + 1].frame - keyframes_[i].frame;
    };
    const auto get_chord_slope = [&](std::size_t i) {
        return (keyframes_[i + 1].value - keyframes_[i].value) / width(i);
    };
    for (std::size_t i = 1; i + 1 < keyframes_.size(); ++i) {
        if (get_chord_slope(i - 1) * get_chord_slope(i) <= 0) continue;
        const double before = 2 * width(i) + width(i - 1);
        const double after = width(i) + 2 * width(i - 1);
        slopes_[i] =
            (before + after) / (before / get_chord_slope(i - 1) + after / get_chord_slope(i));
    }
    if (extrapolates && keyframes_.size() > 1) {
        slopes_.front() = get_chord_slope(0);
        slopes_.back() = get_chord_slope(keyframes_.size() - 2);
    }
    for (std::size_t i = 0; i + 1 < keyframes_.size(); ++i) {
        areas_.push_back(areas_.back() +
                         width(i) * ((keyframes_[i].value + keyframes_[i + 1].value) / 2 +
                                     width(i) * (slopes_[i] - slopes_[i + 1]) / 12));
    }
}

std::size_t Curve::find_segment(double frame) const {
    return std::ranges::upper_bound(keyframes_.begin() + 1, keyframes_.end(), frame, {},
                                    &Keyframe::frame) -
           keyframes_.begin() - 1;
}

double Curve::evaluate(double frame) const {
    const std::size_t i = find_segment(frame);
    const Keyframe& a = keyframes_[i];
    if (frame <= a.frame || i + 1 == keyframes_.size())
        return a.value + slopes_[i] * (frame - a.frame);
    const Keyframe& b = keyframes_[i + 1];
    const double width = 1.0 * b.frame - a.frame;
    const double t = (frame - a.frame) / width;
    const double value = a.value + (b.value - a.value) * t * t * (3 - 2 * t) +
                         width * t * (1 - t) * (slopes_[i] * (1 - t) - slopes_[i + 1] * t);
    return std::clamp(value, std::min(a.value, b.value), std::max(a.value, b.value));
}

double Curve::integrate_from_first_key(double frame) const {
    const std::size_t i = find_segment(frame);
    const Keyframe& a = keyframes_[i];
    // Simpson's rule is exact for a cubic.
    return areas_[i] + (frame - a.frame) *
                           (a.value + 4 * evaluate((a.frame + frame) / 2) + evaluate(frame)) / 6;
}

}  // namespace ocean
