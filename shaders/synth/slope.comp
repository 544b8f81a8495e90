// The height's derivative along U.
#include "synth/transform.glsl"

vec2 evaluate_field(Wave wave) {
    return times_i(wave.height) * wave.k.x;
}
