// Where crests have broken, from 0 to 1, on a grid a quarter as fine.
#include "foam/amount.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    ivec2 first = get_first_texel();
    vec4 broken = vec4(0.0);
    for (int i = 0; i < 16; ++i) {
        int quad = ((4 * first.y + i / 4) << tile.size_bits) + first.x + i % 4;
        vec4 excess = max(texelFetch(inputs[EXCESS], quad),
                          decode_history(texelFetch(inputs[RESIDUE], quad), foam.residue));
        // The mean over the noise, in two samples.
        broken[i % 4] += dot(
            compute_amount(excess - 0.58 * EDGE_NOISE) + compute_amount(excess + 0.58 * EDGE_NOISE),
            vec4(1.0 / 32.0));
    }
    return make_single_plane(broken);
}
