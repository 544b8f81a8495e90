// Adds one band to five sums: the local wave's height and quadrature, the open sea's height, and
// for each of the two a potential whose gradient is its sideways motion.
#include "shore/inputs.glsl"
#include "synth/compose.glsl"

const int SUMS = 0;
const int TRANSFER = 5;
const int COORDINATES = 7;  // In the tile, as its maps are read there.

layout(binding = 14) uniform sampler2D band[2];

mat4 compose() {
    vec4 u = READ(COORDINATES);
    vec4 v = READ(COORDINATES + 1);
    vec4 height, quadrature;
    for (int i = 0; i < 4; ++i) {
        height[i] = textureLod(band[0], vec2(u[i], v[i]), 0.0).x;
        quadrature[i] = textureLod(band[1], vec2(u[i], v[i]), 0.0).x;
    }
    vec4 local = READ(TRANSFER) * height - READ(TRANSFER + 1) * quadrature;
    // A matrix has no fifth column.
    channels[4].quads[gl_GlobalInvocationID.x] =
        pack_quad(READ(SUMS + 4) + sector.horizontal_gain * height);
    return mat4(READ(SUMS) + local,
                READ(SUMS + 1) + READ(TRANSFER) * quadrature + READ(TRANSFER + 1) * height,
                READ(SUMS + 2) + height, READ(SUMS + 3) + sector.horizontal_gain * local);
}
