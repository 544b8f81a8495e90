// The range of seas that a shore meets during a shot.
#pragma once

#include "shore/domain.hpp"
#include "synth/synthesizer.hpp"

namespace ocean {

struct WaveClimate {
    explicit WaveClimate(const Sea& sea);

    /// The largest significant height in the open sea, in metres.
    double compute_max_height(Synthesizer& synthesizer) const;

    /// Frames, at and between keys, that cover the shot's directions, periods and heights.
    Frames frames;
    /// The headings that each frequency is solved for. A sea that turns needs more.
    int heading_count = 3;
    double max_choppiness = 0;
    /// Evenly spaced wind directions, in radians, that cover the shot. Each has its own shelter.
    std::vector<double> downwinds;
};

/// The open sea's significant height on a frame, in metres. A regular wave counts by its height.
double compute_open_height(Synthesizer& synthesizer, double frame);

/// The depth, in metres, beyond which waves of this significant height do not break.
double compute_unbroken_depth(const ShoreDomain& domain, double wave_height);

/// An upper estimate of how far the shore's waves move a point, in metres. It needs no solution.
double estimate_wave_bound(Synthesizer& synthesizer, const ShoreDomain& domain,
                           const WaveClimate& climate);

}  // namespace ocean
