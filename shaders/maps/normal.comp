// The cross product of the displaced surface's tangents (uu, uv, hu) and (uv, vv, hv).
#include "synth/compose.glsl"

mat3x4 compose() {
    vec4 uu = 1.0 + READ(STRAIN_U);
    vec4 uv = READ(STRAIN_V);
    vec4 vv = 1.0 + READ(STRAIN_V + 1);
    vec4 hu = READ(SLOPE_U);
    vec4 hv = READ(SLOPE_V);

    vec4 x = uv * hv - vv * hu;
    vec4 y = uv * hu - uu * hv;
    vec4 z = uu * vv - uv * uv;
    vec4 inverse_length = inversesqrt(max(x * x + y * y + z * z, 1e-30));
    return mat3x4(x * inverse_length, y * inverse_length, z * inverse_length);
}
