// The wake's displacement, and where it breaks. Linear theory lets a wave be any steepness, so that
// is capped, and what is over becomes foam.
#include "ship/taper.glsl"
#include "synth/stencil.glsl"

const float MAX_STEEPNESS = 0.5;

mat4 compose() {
    vec4 compression = -differentiate_u(0) - differentiate_v(1);
    vec4 hu = differentiate_u(2);
    vec4 hv = differentiate_v(2);
    // For a plain wave this is (k a)^2, at any phase.
    vec4 excess = (compression * compression + hu * hu + hv * hv) / (MAX_STEEPNESS * MAX_STEEPNESS);
    vec4 gain = compute_taper() * inversesqrt(sqrt(1.0 + excess * excess));
    return mat4(gain * READ(0), gain * READ(1), gain * READ(2), smoothstep(0.22, 0.6, compression));
}
