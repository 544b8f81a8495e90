// Linear wave theory. GLSL's tanh and sinh overflow on some drivers, so they are written out.
#ifndef WATER_GLSL
#define WATER_GLSL

#include "sea/inputs.glsl"

float stable_tanh(float x) {
    float e = exp(-2.0 * min(x, 20.0));
    return x < 0.1 ? x * (1.0 - x * x * (1.0 / 3.0 - x * x * 2.0 / 15.0)) : (1.0 - e) / (1.0 + e);
}

// 2kd / sinh(2kd): 1 in shallow water, 0 in deep.
float get_shallowness(float k) {
    float kd = min(k * tile.depth, 20.0);
    float e = exp(-2.0 * kd);
    return 4.0 * kd * e / ((1.0 + e) * (1.0 + e) * stable_tanh(kd));
}

float get_omega(float k) {
    return sqrt((tile.gravity + tile.tension * k * k) * k * stable_tanh(k * tile.depth));
}

// d omega / dk.
float get_group_speed(float k) {
    float capillary = tile.tension * k * k;
    return get_omega(k) / (2.0 * k) *
           ((tile.gravity + 3.0 * capillary) / (tile.gravity + capillary) + get_shallowness(k));
}

// Horizontal over vertical motion: coth(kd), limited to 4 where linear theory gives out.
float get_orbit_ratio(float k) {
    float e = exp(-2.0 * min(k * tile.depth, 20.0));
    return (1.0 + e) / max(1.0 - e, 0.25 * (1.0 + e));
}

// Amplitudes are whole down to four texels to a wave, and gone at two.
float get_nyquist_fade(float index_radius) {
    return 1.0 - smoothstep(0.25, 0.5, index_radius / tile.resolution);
}

#endif
