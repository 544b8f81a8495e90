// Regular waves: single sines, each moved to the nearest wave that the largest tile holds.
#pragma once

#include <complex>

#include "sea/cascades.hpp"
#include "sea/water.hpp"
#include "settings/settings.hpp"

namespace ocean {

struct GridWave {
    GridWave(const RegularWave& wave, const Water& water, const Cascade& tile)
        : requested(wave), amplitude(std::polar(wave.height / 2, to_radians(wave.phase))) {
        const double cycles = std::clamp(
            water.compute_wavenumber(two_pi / wave.period) / tile.get_k_step(), 0.75, 1e6);
        u = static_cast<int>(std::lround(cycles * std::cos(to_radians(wave.direction))));
        v = static_cast<int>(std::lround(cycles * std::sin(to_radians(wave.direction))));
        k = std::hypot(u, v) * tile.get_k_step();
        period = two_pi / water.compute_omega(k);
        direction = normalize_degrees(std::atan2(v, u) / to_radians(1));
    }

    bool matches_request() const {
        return std::abs(period / requested.period - 1) <= 0.02 &&
               std::abs(std::remainder(direction - requested.direction, 360)) <= 2;
    }
    /// The wave's amplitude factor on `grid`, as get_nyquist_fade() in shaders/sea/water.glsl.
    double compute_fade(const Cascade& grid) const {
        const double t = std::clamp(4 * std::hypot(u, v) / grid.resolution - 1, 0.0, 1.0);
        return 1 - t * t * (3 - 2 * t);
    }

    RegularWave requested;
    std::complex<double> amplitude;
    int u;  ///< Cycles to the tile.
    int v;
    double k;
    double period;
    double direction;  ///< In degrees.
};

}  // namespace ocean
