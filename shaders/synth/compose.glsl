// The common part of shaders that compute fields from other fields, four texels per invocation. The
// including shader defines compose().
//
// Groups divide the work exactly. After a branch that leaves early, llvmpipe would load every
// uniform once for each lane.
#ifndef COMPOSE_GLSL
#define COMPOSE_GLSL

#include "common/stores.glsl"
#include "synth/field_inputs.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = 0) writeonly buffer Channel {
    Quad quads[];
}
channels[PLANES];

int get_quad_index() {
    return part.first_quad + int(gl_GlobalInvocationID.x);
}

#define READ(plane) texelFetch(inputs[plane], get_quad_index())

// The column and row of the first of the four.
ivec2 get_first_texel() {
    int first = 4 * get_quad_index();
    return ivec2(first & ((1 << tile.size_bits) - 1), first >> tile.size_bits);
}

// Their u and v.
mat2x4 get_quad_uv() {
    vec2 centre = vec2(get_first_texel()) + 0.5;
    return mat2x4((centre.x + vec4(0.0, 1.0, 2.0, 3.0)) / tile.resolution,
                  vec4(1.0 - centre.y / tile.resolution));
}

// Where four points in a row fall on a grid of another size, for reading between its texels.
struct Footprint {
    ivec4 quads;   // Two in each of two rows.
    vec4 columns;  // From the start of the first.
    float down;
};

// `first` is in that grid's texels, and `step` is at most 1.
Footprint make_footprint(vec2 first, float step, int bits) {
    ivec2 corner = ivec2(floor(first)) & ivec2(-4, -1);
    int last = (1 << bits) - 1;
    ivec4 columns = (corner.x + ivec4(0, 4, 0, 4)) & last;
    ivec4 rows = (corner.y + ivec4(0, 0, 1, 1)) & last;
    return Footprint(((rows << bits) + columns) >> 2,
                     first.x - float(corner.x) + step * vec4(0.0, 1.0, 2.0, 3.0),
                     first.y - float(corner.y));
}

// That of these texels on a coarser grid of the same tile.
Footprint make_upsampling_footprint(int bits) {
    float step = float(1 << bits) / tile.resolution;
    return make_footprint((vec2(get_first_texel()) + 0.5) * step - 0.5, step, bits);
}

#if INPUT_COUNT > 0
vec4 sample_bilinear(const int plane, Footprint footprint) {
    vec4 left = mix(texelFetch(inputs[plane], footprint.quads.x),
                    texelFetch(inputs[plane], footprint.quads.z), footprint.down);
    vec4 right = mix(texelFetch(inputs[plane], footprint.quads.y),
                     texelFetch(inputs[plane], footprint.quads.w), footprint.down);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        sum += left[i] * max(1.0 - abs(footprint.columns - float(i)), 0.0) +
               right[i] * max(1.0 - abs(footprint.columns - float(i + 4)), 0.0);
    }
    return sum;
}
#endif

#if PLANES > 3
#define Planes mat4
#else
#define Planes mat3x4
#endif

// Column c is plane c. Vectors are along U, along V and up.
Planes compose();

void main() {
    uint footprint = gl_GlobalInvocationID.x;
    Planes result = compose();
    channels[0].quads[footprint] = pack_quad(result[0]);
#if PLANES > 1
    channels[1].quads[footprint] = pack_quad(result[1]);
#endif
#if PLANES > 2
    channels[2].quads[footprint] = pack_quad(result[2]);
#endif
#if PLANES > 3
    channels[3].quads[footprint] = pack_quad(result[3]);
#endif
}

mat3x4 make_single_plane(vec4 quad) {
    return mat3x4(quad, vec4(0.0), vec4(0.0));
}

#endif
