// The static texture that hides repetition: the lookup offset along U and V, in tiles, and a gain
// for foam and ripples with a mean of 1.
#include "common/noise.glsl"
#include "synth/compose.glsl"

const int WAVES = 14;

mat3x4 compose() {
    mat2x4 positions = get_quad_uv();
    vec4 u = vec4(0.0);
    vec4 v = vec4(0.0);
    // Waves from two to five tiles long, all equally steep, and 0 at the origin.
    for (int i = 0; i < WAVES; ++i) {
        vec2 cycles = round((1.6 + 2.8 * float(i) / float(WAVES)) * get_golden_heading(i));
        float phase = fract(0.7549 * float(i * i));
        vec4 turns = cycles.x * positions[0] + cycles.y * positions[1] + phase;
        vec4 wave =
            vec4(phasor(turns.x).x, phasor(turns.y).x, phasor(turns.z).x, phasor(turns.w).x) -
            phasor(phase).x;
        vec2 along = 0.06 / length(cycles) * get_golden_heading(3 * i + 1);
        u += along.x * wave;
        v += along.y * wave;
    }
    vec4 x = float(VARIATION_TILES) * (positions[0] - round(positions[0]));
    vec4 y = float(VARIATION_TILES) * (positions[1] - round(positions[1]));
    vec4 warp = frame.variation * smoothstep(0.3, 0.75, sqrt(x * x + y * y));

    vec4 gusts = vec4(0.0);
    for (int octave = 0; octave < 5; ++octave) {
        float cells = 13.0 * pow(1.7, float(octave));
        gusts += pow(0.85, float(octave)) *
                 sample_flow(make_lattice(get_golden_heading(octave), cells, cells), positions[0],
                             positions[1], uint(octave))
                     .x;
    }
    return mat3x4(warp * u, warp * v,
                  1.0 + 0.88 * frame.variation * gusts * inversesqrt(0.7 + gusts * gusts));
}
