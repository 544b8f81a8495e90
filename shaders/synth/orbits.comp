// Of the longer waves: their horizontal motion in deep water along U and V, and their slopes.
#include "synth/transform.glsl"

vec2 evaluate_field(Wave wave) {
    float weight =
        1.0 - smoothstep(0.8, 1.0, wave.magnitude / (frame.bound_wave_limit * tile.k_step));
    vec2 factor = part.plane < 2 ? wave.direction : wave.k;
    return times_i(wave.height) * (weight * ((part.plane & 1) == 0 ? factor.x : factor.y));
}
