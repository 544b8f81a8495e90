#include "settings/look.hpp"

#include <algorithm>
#include <cmath>

namespace ocean {

// An albedo is about a third of the water's backscattering over its absorption.
const std::vector<WaterType>& get_water_types() {
    static const std::vector<WaterType> types{
        {"ocean", {0.001, 0.008, 0.019}, 30},   {"coastal", {0.004, 0.015, 0.014}, 8},
        {"tropical", {0.001, 0.022, 0.04}, 40}, {"lake", {0.005, 0.009, 0.005}, 4},
        {"muddy", {0.11, 0.075, 0.035}, 0.4},
    };
    return types;
}

// Spray takes it from 40 km to about 12 km in a gale and 3 km at force 12.
double Look::compute_visibility(double wind) const {
    return requested_visibility.value_or(40'000 *
                                         std::exp(-0.105 * std::clamp(wind - 8, 0.0, 32.0)));
}

double Look::compute_overcast(double wind) {
    const double fraction = std::clamp((wind - 12) / 10, 0.0, 1.0);
    return fraction * fraction * (3 - 2 * fraction);
}

}  // namespace ocean
