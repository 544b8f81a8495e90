// The excess of all that is white, and that of the fronts: the leading edges of what breaks now.
#include "foam/amount.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    vec4 excess = compute_excess(READ(BREAKING));
    vec4 ahead = compute_excess(READ(AHEAD));
    return mat3x4(max(excess, decode_history(READ(TRAILS), foam.trail)),
                  min(excess, 0.45 * (excess - ahead) - 0.3 * max(ahead, 0.0)), vec4(0.0));
}
