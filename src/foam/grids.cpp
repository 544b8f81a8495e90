#include "foam/grids.hpp"

#include <algorithm>

#include "foam/cover.hpp"

namespace ocean {
namespace {

constexpr double texels_per_breaker = 5.5;
constexpr int default_max_resolution = 512;
/// A tile of more breaking wavelengths than this has too few texels to a whitecap.
constexpr double max_breakers_per_tile = 150;

// Most breakers run at about a third of the wind's speed (Gemmrich, Banner and Garrett 2008), and
// are well short of the peak.
double compute_natural_wavelength(const Sea& sea, const SpectrumParameters& parameters) {
    const double peak = parameters.systems.empty()
                            ? 1
                            : two_pi / sea.get_peak_wavenumber(parameters.systems.front());
    const double by_wind = two_pi * std::pow(parameters.wind / 3.3, 2) / sea.water.gravity;
    return sea.foam_size * std::clamp(by_wind, peak / 16, peak / 10);
}

bool can_resolve(const Cascade& cascade, double wavelength) {
    return cascade.size <= max_breakers_per_tile * wavelength;
}

const Cascade& select_whitecap_cascade(const Sea& sea) {
    const double wavelength = compute_natural_wavelength(sea, sea.get_roughest_parameters());
    auto chosen = std::find_if(sea.cascades.begin(), sea.cascades.end() - 1,
                               [&](const Cascade& c) { return can_resolve(c, wavelength); });
    // A tile that could not hold a few of them would be worse than one that is too coarse.
    if (chosen != sea.cascades.begin() && chosen->size < 8 * wavelength) --chosen;
    return *chosen;
}

}  // namespace

// A hero is in the largest cascade, so only foam on that one can show it break.
Cascade get_breaking_grid(const Sea& sea) {
    const double wavelength = compute_natural_wavelength(sea, sea.get_roughest_parameters());
    Cascade grid = sea.heroes.empty() ? select_whitecap_cascade(sea) : sea.cascades.front();
    grid.resolution = round_up_resolution(
        0.8 * texels_per_breaker * grid.size / wavelength, 256,
        can_resolve(grid, wavelength) ? default_max_resolution : 2 * default_max_resolution);
    grid.band.high = Band{}.high;
    grid.is_breaking_grid = true;
    return grid;
}

bool is_foam_coarse_for_heroes(const Sea& sea) {
    return get_breaking_grid(sea).index != select_whitecap_cascade(sea).index;
}

int get_streak_resolution(const Cascade& grid) {
    constexpr double max_texel_size = 0.4;
    return std::max(2 * grid.resolution,
                    round_up_resolution(grid.size / max_texel_size, min_resolution, 1024));
}

double compute_breaking_wavelength(const Sea& sea, const SpectrumParameters& parameters,
                                   const Cascade& grid) {
    return std::clamp(
        compute_natural_wavelength(sea, parameters) * (1 + 0.3 * compute_storm_factor(parameters)),
        texels_per_breaker * grid.size / grid.resolution, grid.size / 8);
}

}  // namespace ocean
