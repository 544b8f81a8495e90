// The layer of a preset's shore.
#pragma once

#include "synth/layer.hpp"

namespace ocean {

/// One or none. Throws InputError.
std::vector<Layer> make_shore_layers(const Preset& preset, const Sea& sea);

}  // namespace ocean
