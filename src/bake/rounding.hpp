// The quantisation step that `output.tolerance` allows for each map.
#pragma once

#include "store/sequence.hpp"
#include "synth/wave_tables.hpp"

namespace ocean {

/// A power of two in the file's units, or 0 for a map that is not rounded.
float compute_rounding_step(const Sequence& sequence, const Settings& settings, const Sea& sea,
                            WaveTables& waves);

}  // namespace ocean
