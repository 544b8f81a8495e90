// The regions where crests have broken, drawn out along the wind.
#include "foam/inputs.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    vec2 step = 0.3 * foam.wavelength * tile.texels_per_metre * frame.downwind * vec2(1.0, -1.0);
    vec4 sum = vec4(0.0);
    for (int i = -3; i <= 3; ++i) {
        vec2 first = vec2(get_first_texel()) + float(i) * step;
        sum += float(4 - abs(i)) / 16.0 *
               sample_bilinear(BROKEN, make_footprint(first, 1.0, tile.size_bits));
    }
    return make_single_plane(sum);
}
