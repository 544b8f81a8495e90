// An animated sea's amplitudes are computed at some frames, its knots, and interpolated between
// them. The knots are the keyframes, and enough frames between to keep the error within about 1% of
// Hs.
#pragma once

#include "sea/sea.hpp"

namespace ocean {

struct Blend {
    int before;
    int after;
    double weight;  ///< Of `after`. It is 0 on a knot, and where no wave changes.
};

/// It depends on the sea and the frame alone.
Blend find_blend(const Sea& sea, double frame);

}  // namespace ocean
