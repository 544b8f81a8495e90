// Berkhoff's (1972) mild-slope equation: refraction, diffraction and reflection of a regular wave
// by a bed.
#pragma once

#include <complex>

#include "shore/domain.hpp"

namespace ocean {

using Transfer = Raster<std::complex<float>>;

/// For each heading in radians: the complex ratio of the local wave to the open sea's, on the
/// domain's grid. It is extrapolated a short way onto land, and is 1 at the window's edge.
/// `wave_height` is the open sea's significant height in metres, which determines where steep banks
/// absorb. `omega` is in rad/s.
std::vector<Transfer> solve_transfers(const ShoreDomain& domain, double wave_height, double omega,
                                      const std::vector<double>& headings);

}  // namespace ocean
