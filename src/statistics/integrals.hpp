// A sea's spectra, integrated by the same shaders that make its waves. All statistics are sums over
// these lists, so none needs a map or a second copy of a spectrum.
#pragma once

#include <vector>

#include "sea/water.hpp"

namespace ocean {

/// A pair of opposite waves of the grid, or a thin ring of them.
struct Component {
    double k;
    double variance;     ///< Of height, as baked: with this seed, and faded at this resolution.
    double orbit_ratio;  ///< Horizontal over vertical motion.
};

struct SystemIntegrals {
    double scale = 1;            ///< The factor on the spectrum that gives the requested height.
    double pass_fraction = 1;    ///< The fraction of its energy that the band-pass retains.
    double long_wave_loss = 0;   ///< Variance in waves that the largest tile cannot hold.
    double short_wave_loss = 0;  ///< Variance in waves that are too short for the resolution.
    double realized_variance =
        0;  ///< Variance in the tiles with this seed, before any of it fades.
    /// The variance in each ring of wavenumbers, whatever the tiles.
    std::vector<double> rings;
};

struct Integrals {
    static constexpr int ring_count = 4096;
    static constexpr double first_ring = 1e-5;
    /// In log(k): the last ring is at about 1e6 rad/m.
    static constexpr double ring_width = 0.0062;

    std::vector<SystemIntegrals> systems;
    std::vector<std::vector<Component>> cascades;
};

double sum_rings(const std::vector<double>& rings);

/// The wavenumber at which the frequency spectrum peaks.
double find_peak_wavenumber(const std::vector<double>& rings, const Water& water);

/// The wavelength, in metres, above which `fraction` of the energy lies.
double find_wavelength_quantile(const std::vector<double>& rings, double fraction);

}  // namespace ocean
