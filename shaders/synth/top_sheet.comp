// The height of the displaced surface above each texel centre. Each cell of the surface is drawn as
// two triangles, and the highest one over a texel wins.
#include "synth/field_inputs.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

// Two views of one buffer of floats, which starts at minus infinity.
layout(binding = 0, r32i) uniform iimageBuffer signed_heights;
layout(binding = 1, r32ui) uniform uimageBuffer unsigned_heights;

int get_texel_index(ivec2 texel) {
    ivec2 wrapped = texel & ((1 << tile.size_bits) - 1);
    return (wrapped.y << tile.size_bits) + wrapped.x;
}

// In columns, rows and metres.
vec3 get_displacement(ivec2 texel) {
    int n = get_texel_index(texel);
    float texels_per_metre = tile.texels_per_metre;
    precise vec3 displacement = vec3(texelFetch(inputs[SHIFT], n).x * texels_per_metre,
                                     texelFetch(inputs[SHIFT + 1], n).x * -texels_per_metre,
                                     texelFetch(inputs[ELEVATION], n).x);
    return displacement;
}

const float NO_HIT = -3e38;
// Triangles overlap by this much, so that rounding opens no cracks.
const float MARGIN = 1e-4;

float interpolate_triangle(vec3 a, vec3 b, vec3 c, vec2 point) {
    vec3 ab = b - a;
    vec3 ac = c - a;
    vec2 p = point - a.xy;
    float area = ab.x * ac.y - ab.y * ac.x;
    vec2 along = vec2(p.x * ac.y - p.y * ac.x, ab.x * p.y - ab.y * p.x) / area;
    bool inside =
        area != 0.0 && min(along.x, along.y) >= -MARGIN && along.x + along.y <= 1.0 + MARGIN;
    return inside ? a.z + along.x * ab.z + along.y * ac.z : NO_HIT;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    vec3 first = get_displacement(cell);
    vec3 origin = vec3(floor(first.xy), 0.0);
    precise vec3 a = first - origin;
    precise vec3 b = get_displacement(cell + ivec2(1, 0)) - origin + vec3(1.0, 0.0, 0.0);
    precise vec3 c = get_displacement(cell + ivec2(0, 1)) - origin + vec3(0.0, 1.0, 0.0);
    precise vec3 d = get_displacement(cell + ivec2(1, 1)) - origin + vec3(1.0, 1.0, 0.0);

    ivec2 low = ivec2(ceil(min(min(a.xy, b.xy), min(c.xy, d.xy)) - MARGIN));
    ivec2 high = ivec2(floor(max(max(a.xy, b.xy), max(c.xy, d.xy)) + MARGIN));
    // No real sea stretches a cell this far, and llvmpipe ends longer loops silently.
    high = min(high, low + 200);
    for (ivec2 point = low; point.y <= high.y && low.x <= high.x;) {
        float height = max(interpolate_triangle(a, b, c, vec2(point)),
                           interpolate_triangle(d, c, b, vec2(point)));
        int target = get_texel_index(cell + ivec2(origin.xy) + point);
        // Floats order as signed integers above zero, and in reverse as unsigned ones below.
        if (floatBitsToInt(height) >= 0) {
            imageAtomicMax(signed_heights, target, floatBitsToInt(height));
        } else if (height != NO_HIT) {
            imageAtomicMin(unsigned_heights, target, floatBitsToUint(height));
        }
        point = point.x < high.x ? point + ivec2(1, 0) : ivec2(low.x, point.y + 1);
    }
}
