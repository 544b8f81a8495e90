// The sea's long waves, grouped by frequency and heading. Each wave is in one band alone:
// the fields of two bands differ in phase, so blending them would cancel it.
#pragma once

#include "shore/wave_climate.hpp"

namespace ocean {

struct WaveBand {
    float omega;
    float heading;
    /// The band's range: cycles per largest tile from `min_cycles` to `max_cycles`, and headings
    /// from `first_heading` counter-clockwise over `angle`, in radians.
    float min_cycles;
    float max_cycles;
    float first_heading;
    float angle;
    float energy_fraction;  ///< Of the energy in all bands.
};

constexpr int max_frequency_count = 5;

/// One cascade's part of the waves that a domain can solve.
struct LongWaveSource {
    LongWaveSource(const Sea& sea, const ShoreDomain& domain, int cascade);

    Cascade grid;       ///< At a resolution that holds those waves.
    double min_cycles;  ///< Their range, in cycles to this cascade's tile.
    double max_cycles;
};

struct WaveBands {
    std::vector<WaveBand> bands;  ///< Those of one frequency are adjacent.
    int cascade_count = 1;        ///< The bands take waves from this many of the largest cascades.
};

WaveBands find_bands(Synthesizer& synthesizer, const ShoreDomain& domain,
                     const WaveClimate& climate);

}  // namespace ocean
