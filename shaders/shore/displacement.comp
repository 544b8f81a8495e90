// What the shore adds to the sheltered sea. Water that is in a hollow is sunk under the ground.
// With one plane, it is the vertical part alone.
#include "shore/surf.glsl"

mat3x4 compose() {
    Breaker b = compute_breaker();
    vec4 weight = smoothstep(0.0, 0.1, READ(BLEND_WEIGHT));
    // Broken waves move less. Unlike b.excess, this follows neither fine relief of the bed nor the
    // nodes between crossing waves, where a sudden change would tear the surface.
    vec4 typical = 0.35 * surf.height * READ(EXPOSURE);
    vec4 scale = b.shoaling_weight / (MAX_AMPLITUDE_RATIO * max(READ(LIMITING_DEPTH), 0.02));
    vec4 local_gain = READ(HORIZONTAL_GAIN) /
                      (1.0 + scale * scale * (0.3 * b.size * b.size + 0.5 * typical * typical));
    vec4 open_gain = 1.0 - READ(SHELTER);
    vec4 u = local_gain * differentiate_u(POTENTIAL) - open_gain * differentiate_u(OPEN_POTENTIAL);
    vec4 v = local_gain * differentiate_v(POTENTIAL) - open_gain * differentiate_v(OPEN_POTENTIAL);
    vec4 up = b.level - open_gain * READ(OPEN_HEIGHT);

    // The last fifth of the bound is approached smoothly, and never reached.
    float knee = 0.8 * surf.bound;
    vec4 overshoot = max(sqrt(u * u + v * v + up * up) - knee, 0.0);
    vec4 gain = (knee + overshoot / (1.0 + overshoot / (0.19 * surf.bound + 1e-9)) + 1e-9) /
                (knee + overshoot + 1e-9);
    vec4 is_hollow = step(1e-3, READ(SINK));
    gain *= weight * (1.0 - is_hollow);
    up = gain * up - weight * READ(SINK);
    return PLANES == 1 ? make_single_plane(up) : mat3x4(gain * u, gain * v, up);
}
