// det(I + strain): the area that a patch of the resting surface now covers.
#include "synth/compose.glsl"

mat3x4 compose() {
    vec4 uv = READ(STRAIN_V);
    return make_single_plane((1.0 + READ(STRAIN_U)) * (1.0 + READ(STRAIN_V + 1)) - uv * uv);
}
