// A field is the sum of the evolved waves, each times a factor that the including shader gives.
#include "fft/first_pass.glsl"
#include "sea/water.glsl"
#include "synth/field_inputs.glsl"

// Only the rows whose factor has the orbit ratio say.
#ifndef FINITE_DEPTH
#define FINITE_DEPTH 0
#endif

struct Wave {
    vec2 k;
    float magnitude;
    vec2 direction;
    float orbit_ratio;
    vec2 height;
};

vec2 evaluate_field(Wave wave);

vec2 filter_value(vec2 index, vec2 value) {
    // Rows of a map run towards -V.
    vec2 cells = vec2(index.x, -index.y);
    float inverse_radius = inversesqrt(max(dot(cells, cells), 1.0));
    float magnitude = dot(cells, cells) * inverse_radius * tile.k_step;
    float orbit_ratio = FINITE_DEPTH != 0 ? get_orbit_ratio(magnitude) : 1.0;
    return evaluate_field(
        Wave(cells * tile.k_step, magnitude, cells * inverse_radius, orbit_ratio, value));
}
