// The mean of a finer field over each texel.
#include "synth/compose.glsl"

vec4 average_plane(const int plane) {
    const int bits = SOURCE_BITS - SIZE_BITS;
    ivec2 first = get_first_texel() << bits;
    vec4 sums = vec4(0.0);
    for (int i = 0; i < 1 << 2 * bits; ++i) {
        int column = 4 * (i & ((1 << bits) - 1));
        vec4 quad = texelFetch(inputs[plane],
                               (((first.y + (i >> bits)) << SOURCE_BITS) + first.x + column) / 4);
        ivec4 owners = (column + ivec4(0, 1, 2, 3)) >> bits;
        for (int texel = 0; texel < 4; ++texel)
            sums[texel] += dot(quad, vec4(equal(owners, ivec4(texel))));
    }
    return sums / float(1 << 2 * bits);
}

mat3x4 compose() {
    return mat3x4(average_plane(0), average_plane(min(1, PLANES - 1)), average_plane(PLANES - 1));
}
