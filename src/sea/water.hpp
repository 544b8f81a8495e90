// Linear wave theory: how a wave's frequency follows from its wavenumber.
#pragma once

#include <cmath>

#include "base/angles.hpp"

namespace ocean {

struct Water {
    /// In metres: deep water for any wave, and small enough for float products.
    static constexpr double infinite_depth = 1e9;

    double gravity;
    double depth;
    double tension;  ///< Surface tension over density, m^3/s^2.

    bool is_deep() const { return depth == infinite_depth; }

    /// omega^2 = (g k + sigma k^3 / rho) tanh(k d)
    double compute_omega(double k) const {
        const double kd = k * depth;
        return std::sqrt((gravity + tension * k * k) * k * (kd < 20 ? std::tanh(kd) : 1));
    }

    double compute_wavenumber(double frequency) const {
        double low = 1e-9;
        double high = 1e12;
        for (int step = 0; step < 64; ++step) {
            const double middle = std::sqrt(low * high);
            (compute_omega(middle) < frequency ? low : high) = middle;
        }
        return low;
    }
};

}  // namespace ocean
