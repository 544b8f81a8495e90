// Lays some rows of a map out as a texture has them: from the bottom, and texel by texel. With
// SLOPES it is a normal map: slopes add across cascades, and their mean square tells how rough the
// waves lost in a coarse mip-map were.
#include "common/stores.glsl"
#include "synth/inputs.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) uniform samplerBuffer planes[3];
layout(std430, binding = 0) writeonly buffer Rows {
    Octet pairs[];
};

// Inside a fold a normal points down, and has no slope.
const float MIN_NORMAL_Z = 0.1;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    int row = int((float(index) + 0.5) / float(upload.quads_per_row));
    int quad = index + (upload.first_row - 2 * row) * upload.quads_per_row;
    mat4 parts = mat4(texelFetch(planes[0], quad), texelFetch(planes[1], quad),
                      texelFetch(planes[2], quad), vec4(0.0));
#if SLOPES
    vec4 fall = -1.0 / max(parts[2], MIN_NORMAL_Z);
    parts[0] *= fall;
    parts[1] *= fall;
    parts[2] = parts[0] * parts[0] + parts[1] * parts[1];
#endif
    mat4 texels = transpose(parts);
    pairs[2 * index] = pack_octet(texels[0], texels[1]);
    pairs[2 * index + 1] = pack_octet(texels[2], texels[3]);
}
