// Divides the wavelengths among tiles of several sizes.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "base/angles.hpp"
#include "settings/settings.hpp"

namespace ocean {

/// Adjacent bands cross-fade over this range of log(k) on either side of their edge.
constexpr double band_edge_width = 0.25;

/// In rad/m. The defaults are beyond any wave.
struct Band {
    double low = 1e-12;
    double high = 1e12;
};

struct Cascade {
    int index;
    double size;
    int resolution;
    Band band;
    /// Amplitudes are weighted by their contribution to breaking. See foam/breaking.hpp.
    bool is_breaking_grid = false;

    int get_size_bits() const { return std::countr_zero(static_cast<unsigned>(resolution)); }
    std::size_t count_texels() const { return static_cast<std::size_t>(resolution) * resolution; }
    /// The spacing of its wavenumbers.
    double get_k_step() const { return two_pi / size; }
    double get_max_wavelength() const { return std::min(size, two_pi / band.low); }
    /// The shortest wavelength that does not fade, in metres.
    double get_min_wavelength() const {
        return std::max(two_pi / band.high, 4 * size / resolution);
    }
    /// The minimum resolution at which the shortest wave of the band spans four texels.
    double get_required_resolution() const {
        return 4 * band.high * std::exp(band_edge_width) / get_k_step();
    }
};

/// By default a cascade's band starts at a quarter of its tile size, since longer waves would
/// reveal the tile's period.
std::vector<Cascade> make_cascades(const Settings& settings);

/// The smallest power of two that is at least `requested`, clamped to [minimum, maximum].
int round_up_resolution(double requested, int minimum = min_resolution,
                        int maximum = max_resolution);

}  // namespace ocean
