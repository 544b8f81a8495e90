// A spectrum with its bound waves, which have a grid of their own.
#include "common/complex.glsl"
#include "fft/order.glsl"
#include "sea/water.glsl"
#include "synth/compose.glsl"

#ifndef BOUND_WAVES
#define BOUND_WAVES BOUND_WAVES_RATE
#define BOUND_WAVES_BITS BOUND_WAVES_RATE_BITS
#endif

vec2 fetch_bound_wave(int position) {
    ivec2 index = get_wave_index(position, SIZE_BITS);
    float radius = length(vec2(index));
    int storage_index = get_storage_index(index, BOUND_WAVES_BITS);
    vec4 pair = texelFetch(inputs[BOUND_WAVES], storage_index >> 1);
    float weight = radius < float(1 << (BOUND_WAVES_BITS - 1)) ? get_nyquist_fade(radius) : 0.0;
    return multiply((storage_index & 1) == 0 ? pair.xy : pair.zw,
                    weight * phasor(float(index.x + index.y) / (2.0 * tile.resolution)));
}

mat3x4 compose() {
    // The second of a pair is a quarter of the grid away, so past the bound waves if theirs is
    // small.
    vec2 second =
        BOUND_WAVES_BITS < SIZE_BITS ? vec2(0.0) : fetch_bound_wave(2 * get_quad_index() + 1);
    return make_single_plane(READ(0) + vec4(fetch_bound_wave(2 * get_quad_index()), second));
}
