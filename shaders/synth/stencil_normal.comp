// The normal of a displacement that is known only at its texels.
#include "synth/stencil.glsl"

mat3x4 compose() {
    vec4 uu = 1.0 + differentiate_u(0);
    vec4 vu = differentiate_u(1);
    vec4 hu = differentiate_u(2);
    vec4 uv = differentiate_v(0);
    vec4 vv = 1.0 + differentiate_v(1);
    vec4 hv = differentiate_v(2);
    vec4 x = vu * hv - hu * vv;
    vec4 y = hu * uv - uu * hv;
    vec4 z = uu * vv - vu * uv;
    vec4 inverse_length = inversesqrt(max(x * x + y * y + z * z, 1e-30));
    return mat3x4(x * inverse_length, y * inverse_length, z * inverse_length);
}
