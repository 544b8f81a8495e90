#pragma once

#include "statistics/integrals.hpp"
#include "synth/sea_inputs.hpp"

namespace ocean {

/// Integrates the spectra on the current context, and computes each system's scale. The cost does
/// not depend on the resolution. Throws InputError if a system has a set height and the band-pass
/// removes its waves.
Integrals integrate_spectra(SpectrumShaders& shaders, const Sea& sea,
                            const SpectrumParameters& parameters);

std::vector<double> list_scales(const Integrals& integrals);

}  // namespace ocean
