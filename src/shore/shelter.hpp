// How much land and shallows attenuate the waves that are too short to solve.
#pragma once

#include <glm/vec3.hpp>

#include "shore/domain.hpp"

namespace ocean {

/// The shelter map for a wind towards `downwind` radians. `depth` and `horizontal_gain` are on the
/// domain's grid, and `unbroken_depth` is in metres.
Raster<glm::vec3> compute_shelter(const ShoreDomain& domain, const Raster<float>& depth,
                                  const Raster<float>& horizontal_gain, double downwind,
                                  float unbroken_depth, int threads);

}  // namespace ocean
