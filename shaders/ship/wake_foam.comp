// A ship's foam, from its foam texture and from where its waves break: as one plane or as
// fronts and patches. With TRACES, its bubbles and slick.
#include "ship/taper.glsl"

layout(binding = 0) uniform sampler2D foam_texture;

mat3x4 compose() {
    ivec2 first = get_first_texel();
    mat4 parts = transpose(mat4(texelFetch(foam_texture, first, 0),
                                texelFetch(foam_texture, first + ivec2(1, 0), 0),
                                texelFetch(foam_texture, first + ivec2(2, 0), 0),
                                texelFetch(foam_texture, first + ivec2(3, 0), 0)));
#if TRACES
    return mat3x4(min(parts[2], 1.0) * compute_taper(), min(parts[3], 1.0) * compute_taper(),
                  vec4(0.0));
#else
    vec4 breaking = scaling.factor * sample_bilinear(0, make_upsampling_footprint(SOURCE_BITS));
    vec4 fronts = min(max(parts[0], 0.6 * breaking * breaking), 1.0);
    vec4 patches = min(max(parts[1], 0.6 * breaking), 1.0 - fronts);
    return PLANES == 1 ? make_single_plane((fronts + patches) * compute_taper())
                       : mat3x4(fronts * compute_taper(), patches * compute_taper(), vec4(0.0));
#endif
}
