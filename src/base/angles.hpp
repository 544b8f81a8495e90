#pragma once

#include <cmath>
#include <numbers>

namespace ocean {

constexpr double two_pi = 2 * std::numbers::pi;

inline double to_radians(double degrees) {
    return degrees * two_pi / 360;
}

/// The equivalent angle in [0, 360).
inline double normalize_degrees(double degrees) {
    return degrees - 360 * std::floor(degrees / 360);
}

/// Converts between the compass bearing that waves come from and their direction of travel,
/// counter-clockwise from +U. Both are in degrees, and the function is its own inverse.
inline double flip_bearing(double degrees) {
    return std::fmod(990 - degrees, 360);
}

}  // namespace ocean
