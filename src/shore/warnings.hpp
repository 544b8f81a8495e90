// Warnings about water that a shore leaves dry, and heroes that it keeps from arriving.
#pragma once

#include "shore/domain.hpp"

namespace ocean {

/// `hollows` is what Site::depths() gives.
std::vector<std::string> list_shore_warnings(const Sea& sea, const ShoreDomain& domain,
                                             const Raster<float>& hollows);

}  // namespace ocean
