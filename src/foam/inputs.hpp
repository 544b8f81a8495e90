#pragma once

#include "gl/inputs.hpp"

namespace ocean::glsl {
#include "foam/inputs.glsl"
}
