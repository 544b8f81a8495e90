// Derivatives of a plane from its neighbouring texels, to fourth order. It wraps.
#ifndef STENCIL_GLSL
#define STENCIL_GLSL

#include "synth/compose.glsl"

#define FETCH_NEIGHBOUR(plane, quads) \
    texelFetch(inputs[plane], (get_quad_index() + (quads)) & ((1 << (2 * tile.size_bits - 2)) - 1))

vec4 differentiate_u(const int plane) {
    vec4 left = FETCH_NEIGHBOUR(plane, -1);
    vec4 here = READ(plane);
    vec4 right = FETCH_NEIGHBOUR(plane, 1);
    vec4 near = vec4(here.yzw, right.x) - vec4(left.w, here.xyz);
    vec4 far = vec4(here.zw, right.xy) - vec4(left.zw, here.xy);
    return (8.0 * near - far) * (tile.texels_per_metre / 12.0);
}

vec4 differentiate_v(const int plane) {
    int row = 1 << (tile.size_bits - 2);
    vec4 near = FETCH_NEIGHBOUR(plane, -row) - FETCH_NEIGHBOUR(plane, row);
    vec4 far = FETCH_NEIGHBOUR(plane, -2 * row) - FETCH_NEIGHBOUR(plane, 2 * row);
    return (8.0 * near - far) * (tile.texels_per_metre / 12.0);
}

#endif
