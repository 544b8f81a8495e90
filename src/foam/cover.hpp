// How much foam a sea has.
#pragma once

#include "sea/sea.hpp"

namespace ocean {

struct FoamCover {
    double coverage;  ///< The mean of the foam map.
    double streaks;   ///< The fraction of the coverage that is streaks.
    /// Falls from 1 to 0 for waves that are too gentle to break. Included in `coverage`.
    double breaking_factor;

    double storm_factor;

    double get_whitecap_coverage() const { return coverage * (1 - streaks); }
};

/// From 0 up to 14 m/s to 1 in a storm, whose whitecaps are fewer, larger and more solid.
double compute_storm_factor(const SpectrumParameters& parameters);

FoamCover compute_foam_cover(const Sea& sea, const SpectrumParameters& parameters);

/// The latest foam model version that changes this sea's foam.
int get_foam_model_version(const Sea& sea);

}  // namespace ocean
