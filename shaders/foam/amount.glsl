// From an excess to foam. src/foam/breaking.cpp works out the mean of this.
#ifndef AMOUNT_GLSL
#define AMOUNT_GLSL

#include "foam/inputs.glsl"

vec4 compute_excess(vec4 breaking) {
    return EXCESS_GAIN * (breaking - foam.threshold);
}

vec4 compute_amount(vec4 excess) {
    return clamp(excess / FULL_EXCESS, 0.0, 1.0);
}

// A history after one more sample.
vec4 update_history(vec4 steps, vec2 history, vec4 breaking) {
    vec4 fraction = clamp((compute_excess(breaking) + EDGE_NOISE) / HISTORY_RANGE, 0.0, 1.0);
    return max(steps - history.x, floor(fraction * HISTORY_STEPS));
}

// The excess that a history represents at the current time.
vec4 decode_history(vec4 steps, vec2 history) {
    return max(steps - history.y, 0.0) * (HISTORY_RANGE / HISTORY_STEPS) - EDGE_NOISE;
}

#endif
