// The displacement bound of a ship's layer.
#pragma once

#include "ship/wake.hpp"

namespace ocean {

/// In metres, for every frame. `wake_grid` is the grid that the wake is baked on.
double compute_wake_bound(Synthesizer& synthesizer, const WakeGrid& wake_grid);

}  // namespace ocean
