// The threads and their ragged noise, repeated over the tile, texel for texel at 2^STREAKS_BITS.
// A finer map adds a finer copy.
#include "synth/compose.glsl"

mat3x4 compose() {
    float step = exp2(float(STREAKS_BITS - tile.size_bits));
    vec2 centre = vec2(get_first_texel()) + 0.5;
    Footprint footprint = make_footprint(centre * step - 0.5, step, THREADS_BITS);
    vec4 lace = sample_bilinear(THREADS, footprint);
    vec4 noise = sample_bilinear(THREADS + 1, footprint);
    if (STREAKS_BITS < SIZE_BITS) {
        footprint =
            make_footprint(centre * min(4.0 * step, 1.0) - 0.5, min(4.0 * step, 1.0), THREADS_BITS);
        lace += 0.4 * sample_bilinear(THREADS, footprint);
        noise += 0.3 * sample_bilinear(THREADS + 1, footprint);
    }
    return mat3x4(-lace, noise, vec4(0.0));
}
