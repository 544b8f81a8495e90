// The statistics of a sea.
#pragma once

#include <cmath>
#include <functional>

#include "base/json.hpp"
#include "sea/sea.hpp"
#include "statistics/integrals.hpp"

namespace ocean {

struct SystemState {
    std::string name;
    double height;
    double peak_period;
    double peak_wavelength;
    double direction;  ///< In degrees.
};

/// Lengths are in metres and times in seconds. Statistics that a flat sea does not have are 0.
struct SeaState {
    double height = 0;  ///< Significant wave height of the spectrum.
    double baked_height = 0;
    double peak_period = 0;
    double peak_wavelength = 0;
    double direction = 0;  ///< Of the system with the most energy, in degrees.
    double retained_energy = 1;
    double foam_coverage = 0;
    double baked_slope_variance = 0;
    double unresolved_slope_variance = 0;
    double loop_speed_change = 0;  ///< The relative RMS change, weighted by energy.
    double folding_choppiness = 0;
    double vertical_bound = 0;
    double horizontal_bound = 0;
    double velocity_bound = 0;  ///< Along any axis, per second of playback.

    std::vector<double> slope_variances;  ///< Of each cascade.
    std::vector<SystemState> systems;
    /// For an animated shot: the state at each keyframe.
    std::vector<SeaState> keyframes;
    int frame = 0;  ///< For an element of `keyframes`.

    double get_displacement_bound() const { return std::hypot(vertical_bound, horizontal_bound); }
    /// Beckmann's alpha^2 is the slope variance, and shaders take roughness = sqrt(alpha).
    double get_roughness() const { return std::pow(unresolved_slope_variance, 0.25); }
};

SeaState compute_sea_state(const Sea& sea, const SpectrumParameters& parameters,
                           const Integrals& integrals);

using Integrate = std::function<Integrals(const Sea&, int frame)>;

/// The state at the roughest keyframe, with bounds that hold for every frame.
SeaState compute_shot_state(const Sea& sea, const Integrate& integrate);

/// The height of a hero's crest.
double get_crest_height(const Hero& hero, const Sea& sea, const Integrate& integrate);

/// The manifest's fields that come from the spectrum.
Json describe_state(const SeaState& state);

/// Four significant digits, which drivers agree on.
double round_statistic(double value);

}  // namespace ocean
