// Converts float planes to the uncompressed bytes of EXR scanline chunks, with the rounding of
// src/output/pixels.cpp, and records each chunk's extremes and probes.
// IS_HALF selects 16-bit values.
#include "exr/records.glsl"

layout(binding = 0) uniform samplerBuffer planes[3];

layout(std430, binding = 1) writeonly buffer Pixels {
#if IS_HALF
    uvec2 pixel_quads[];
#else
    uvec4 pixel_quads[];
#endif
};

shared int minima[3];
shared int maxima[3];

// Rounds to nearest even. packHalf2x16() may round towards zero.
uint round_to_half(uint bits) {
    uint magnitude = bits & 0x7FFFFFFFu;
    uint normal = (magnitude - 0x38000000u + 0xFFFu + ((magnitude >> 13) & 1u)) >> 13;
    uint subnormal = uint(roundEven(uintBitsToFloat(min(magnitude, 0x38800000u)) * 16777216.0));
    uint finite_or_infinite = magnitude < 0x38800000u ? subnormal : min(normal, 0x7C00u);
    return (bits & 0x80000000u) | ((magnitude > 0x7F800000u ? 0x7E00u : finite_or_infinite) << 16);
}

uvec4 convert_quad(vec4 values, int channel) {
    precise vec4 scaled = values * band.scales[channel];
    if (band.steps[channel] > 0.0) scaled = roundEven(scaled) * band.steps[channel];
    uvec4 bits = floatBitsToUint(scaled);
    // Negative zero becomes zero.
    bits *= uvec4(notEqual(bits, uvec4(0x80000000u)));
#if IS_HALF
    for (int i = 0; i < 4; ++i) bits[i] = round_to_half(bits[i]);
#endif
    return bits;
}

uvec4 load_quad(int channel, int index) {
    // A sampler index must be dynamically uniform.
    vec4 values = channel == 0   ? texelFetch(planes[0], index)
                  : channel == 1 ? texelFetch(planes[1], index)
                                 : texelFetch(planes[2], index);
    return convert_quad(values, channel);
}

void pack_channel(int channel, int first_row) {
    int row_quads = band.width / 4;
    ivec4 low = ivec4(0x7FFFFFFF);
    ivec4 high = ~low;
    for (int i = int(gl_LocalInvocationID.x); i < CHUNK_ROWS * row_quads; i += ZIP_GROUP_SIZE) {
        uvec4 bits = load_quad(channel, first_row * row_quads + i);
        ivec4 keys = ivec4(bits) ^ ((ivec4(bits) >> 31) & 0x7FFFFFFF);
        low = min(low, keys);
        high = max(high, keys);
        int row = int(gl_WorkGroupID.x) * CHUNK_ROWS + i / row_quads;
        int index = (row * band.channel_count + channel) * row_quads + i % row_quads;
#if IS_HALF
        pixel_quads[index] = (bits.xz >> 16) | bits.yw;
#else
        pixel_quads[index] = bits;
#endif
    }
    atomicMin(minima[channel], min(min(low.x, low.y), min(low.z, low.w)));
    atomicMax(maxima[channel], max(max(high.x, high.y), max(high.z, high.w)));
}

void main() {
    int invocation = int(gl_LocalInvocationID.x);
    int first_row = (band.first_chunk + int(gl_WorkGroupID.x)) * CHUNK_ROWS;
    if (invocation < 3) {
        minima[invocation] = 0x7FFFFFFF;
        maxima[invocation] = ~0x7FFFFFFF;
    }
    barrier();
    for (int channel = 0; channel < band.channel_count; ++channel) pack_channel(channel, first_row);
    barrier();

    int channel = invocation & 3;
    int probe = invocation >> 2;
    if (channel >= band.channel_count || probe >= 4) return;
    if (probe == 0) {
        record_words[get_record_start() + RECORD_MINIMUM + channel] = uint(minima[channel]);
        record_words[get_record_start() + RECORD_MAXIMUM + channel] = uint(maxima[channel]);
    }
    int row = band.probe_rows[probe];
    if (row < first_row || row >= first_row + CHUNK_ROWS) return;
    int texel = row * band.width + band.probe_columns[probe];
    record_words[get_record_start() + RECORD_PROBES + invocation] =
        load_quad(channel, texel >> 2)[texel & 3];
}
