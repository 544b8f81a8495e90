// Doubles a plane's resolution by Catmull-Rom interpolation, clamped at the edges.
#include "synth/compose.glsl"

// For a point a quarter of the way from the second of four to the third.
const vec4 WEIGHTS = vec4(-9.0, 111.0, 29.0, -3.0) / 128.0;

mat3x4 compose() {
    ivec2 first = get_first_texel();
    int last = (1 << (tile.size_bits - 1)) - 1;
    bool is_odd = (first.x & 4) != 0;
    ivec2 columns = clamp((first.x >> 3) + ivec2(-1, 0) + int(is_odd), 0, last >> 2);
    vec4 down = (first.y & 1) != 0 ? WEIGHTS : WEIGHTS.wzyx;
    vec4 left = vec4(0.0);
    vec4 right = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        int row = clamp(((first.y + 1) >> 1) - 2 + i, 0, last) << (tile.size_bits - 3);
        left += down[i] * texelFetch(inputs[0], row + columns.x);
        right += down[i] * texelFetch(inputs[0], row + columns.y);
    }
    vec4 a = is_odd ? left : vec4(left.zw, right.xy);
    vec2 b = is_odd ? right.xy : right.zw;
    vec4 middle = vec4(a.yzw, b.x);
    return make_single_plane(vec4(dot(a, WEIGHTS.wzyx), dot(middle, WEIGHTS),
                                  dot(middle, WEIGHTS.wzyx), dot(vec4(a.zw, b), WEIGHTS)));
}
