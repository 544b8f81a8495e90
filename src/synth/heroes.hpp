// Heroes: groups of the sea's own waves that come into phase (constrained NewWave; Taylor, Jonathan
// and Harland 1997).
//
// The minimum-norm change of the random amplitudes that satisfies some linear constraints is a sum
// of a few phase terms per wave. The full surface is not linear in the amplitudes, because of
// choppiness, other cascades and bound waves. So it is sampled, and the residuals become the next
// iteration's constraints.
#pragma once

#include "synth/wave_tables.hpp"

namespace ocean {

/// The offsets do not depend on the resolution. Throws InputError if the sea's waves are too low
/// for a hero, or if the heroes' constraints conflict.
HeroOffsets solve_heroes(const Sea& sea);

/// The approximate peak memory of solve_heroes(), in bytes.
double estimate_hero_memory(const Sea& sea);

}  // namespace ocean
