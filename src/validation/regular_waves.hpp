// Warnings for regular waves that the largest tile cannot represent as requested.
#pragma once

#include <string>
#include <vector>

#include "sea/sea.hpp"

namespace ocean {

std::vector<std::string> validate_regular_waves(const Sea& sea);

}  // namespace ocean
