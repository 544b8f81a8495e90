// How large a sea's whitecaps are, and so which cascade shows them.
#pragma once

#include "sea/sea.hpp"

namespace ocean {

/// The grid of the breaking field: the foam cascade's tile, with no upper band limit and its own
/// resolution. So foam does not depend on the bake's resolution.
Cascade get_breaking_grid(const Sea& sea);

/// Whether a hero forces the foam onto a tile that is too large to resolve whitecaps.
bool is_foam_coarse_for_heroes(const Sea& sea);

/// The resolution of streaks and lace, for the breaking grid `grid`.
int get_streak_resolution(const Cascade& grid);

/// The wavelength of most breaking waves, as far as that grid can hold it.
double compute_breaking_wavelength(const Sea& sea, const SpectrumParameters& parameters,
                                   const Cascade& grid);

}  // namespace ocean
