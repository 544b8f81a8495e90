// Warnings for waves that the tiles cannot represent and for unphysical seas. A change is suggested
// only after validation has confirmed that it resolves the warning.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "statistics/sea_state.hpp"

namespace ocean {

/// They cover the whole shot.

std::vector<std::string> list_sea_warnings(const Settings& settings, const Sea& sea,
                                           const Integrate& integrate);

/// Advice for cascades whose resolution is far higher than their waves need. It is not a warning.
std::vector<std::string> list_resolution_advice(const Settings& settings, const Sea& sea);

}  // namespace ocean
