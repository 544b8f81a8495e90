// An animation curve: a value as a function of the frame number.
#pragma once

#include <vector>

namespace ocean {

/// A monotone cubic through the keyframes (Fritsch and Butland 1984), with zero slope at the first
/// and the last, and constant beyond them.
class Curve {
public:
    struct Keyframe {
        int frame;
        double value;
    };

    /// `keys` has at least one keyframe, in ascending order. If `extrapolates` is true, the curve
    /// continues linearly along its first and last chords.
    explicit Curve(std::vector<Keyframe> keys, bool extrapolates = false);
    static Curve make_constant(double value) { return Curve(std::vector<Keyframe>{{1, value}}); }

    const std::vector<Keyframe>& get_keyframes() const { return keyframes_; }
    double evaluate(double frame) const;
    /// The integral from frame 0 to `frame`.
    double integrate(double frame) const {
        return integrate_from_first_key(frame) - integrate_from_first_key(0);
    }

    /// The index of the last keyframe at or before `frame`, or 0 if there is none.
    std::size_t find_segment(double frame) const;

private:
    double integrate_from_first_key(double frame) const;

    std::vector<Keyframe> keyframes_;
    std::vector<double> slopes_;
    std::vector<double> areas_;  ///< The integral from the first keyframe to each.
};

}  // namespace ocean
