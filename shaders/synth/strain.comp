// The derivative along U of the motion along U.
#include "synth/transform.glsl"

vec2 evaluate_field(Wave wave) {
    return wave.height * (-frame.choppiness * wave.orbit_ratio * wave.direction.x * wave.k.x);
}
