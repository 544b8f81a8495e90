// The surf, from the local wave's amplitude and phase. The phase says how long ago a crest passed,
// so nothing needs a history.
#include "shore/inputs.glsl"
#include "synth/stencil.glsl"

// The sums of gather.comp, and then the planes of src/shore/surf.cpp.
const int HEIGHT = 0;
const int QUADRATURE = 1;
const int OPEN_HEIGHT = 2;
const int POTENTIAL = 3;
const int OPEN_POTENTIAL = 4;
const int SHELTER = 5;
const int HORIZONTAL_GAIN = 6;
const int LIMITING_DEPTH = 7;
const int SWASH = 8;
const int EXPOSURE = 9;
const int DEPTH = 10;
const int SINK = 11;
const int ROCKS = 12;
const int BLEND_WEIGHT = 13;

// The greatest amplitude, as a fraction of the depth.
const float MAX_AMPLITUDE_RATIO = 0.29;

struct Breaker {
    vec4 size;    // The amplitude before it broke.
    vec4 cosine;  // Of the phase, which is 0 on a crest and falls with time.
    vec4 sine;
    vec4 shoaling_weight;  // 0 at the open sea's depth, and 1 in shallower water.
    vec4 excess;           // Over 1 it has broken.
    vec4 level;            // Of the water.
    vec4 run_up;           // The amplitude of the swash.
};

Breaker compute_breaker() {
    Breaker b;
    vec4 height = READ(HEIGHT);
    vec4 quadrature = READ(QUADRATURE);
    vec4 depth = READ(DEPTH);
    b.size = sqrt(height * height + quadrature * quadrature + 1e-14);
    b.cosine = height / b.size;
    b.sine = quadrature / b.size;
    b.shoaling_weight =
        (1.0 - smoothstep(0.7, 0.98, min(depth, READ(LIMITING_DEPTH)) / surf.open_depth)) *
        READ(BLEND_WEIGHT);
    b.excess = b.shoaling_weight * b.size /
               (MAX_AMPLITUDE_RATIO * max(min(READ(LIMITING_DEPTH), depth), 0.02));
    vec4 square = b.excess * b.excess;
    vec4 amplitude = b.size * inversesqrt(sqrt(1.0 + square * square));

    // Abreu et al. 2010: peaked as it shoals, and pitched forward as it breaks.
    vec4 r = 0.74 * smoothstep(0.15, 0.95, b.excess);
    vec4 f = sqrt(1.0 - r * r);
    vec4 pitch = 0.92 * smoothstep(0.35, 1.3, b.excess);
    vec4 peak = -sqrt(1.0 - pitch * pitch);
    b.level = amplitude * f * (b.cosine + r * peak / (1.0 + f)) /
              (1.0 - r * (b.sine * pitch - b.cosine * peak));

    // It rushes up behind a bore, and drains slowly.
    vec4 near = max(depth, 0.0) / (0.5 * surf.height + 0.05);
    b.run_up = 0.3 * min(b.size * max(READ(SWASH), 0.0), vec4(0.7 * surf.height)) *
               exp(-near * near) * b.shoaling_weight;
    b.level += b.run_up * (0.65 + 0.35 * b.cosine - 0.5 * b.sine);
    return b;
}
