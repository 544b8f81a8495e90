// The layers of a preset's ships.
#pragma once

#include "synth/layer.hpp"

namespace ocean {

/// Throws InputError.
std::vector<Layer> make_ship_layers(const Preset& preset, const Sea& sea);

}  // namespace ocean
