// The strain's eigenvector of strongest compression, turned downwind, times the fronts of foam.
#include "synth/compose.glsl"

mat3x4 compose() {
    vec4 difference = 0.5 * (READ(STRAIN_U) - READ(STRAIN_V + 1));
    vec4 shear = READ(STRAIN_V);
    vec4 larger = -abs(difference) - sqrt(difference * difference + shear * shear);
    // Of the eigenvector's two forms, the one that does not cancel.
    bvec4 is_along_u = lessThan(difference, vec4(0.0));
    vec4 x = mix(shear, larger, is_along_u);
    vec4 y = mix(larger, shear, is_along_u);

    // Without choppiness nothing is compressed, and spray goes with the wind.
    if (frame.choppiness < 1e-6) {
        x = vec4(frame.downwind.x);
        y = vec4(frame.downwind.y);
    }

    vec4 orientation = 2.0 * step(0.0, x * frame.downwind.x + y * frame.downwind.y) - 1.0;
    vec4 scale = orientation * READ(WHITECAPS) * inversesqrt(max(x * x + y * y, 1e-30));
    return mat3x4(x * scale, y * scale, vec4(0.0));
}
