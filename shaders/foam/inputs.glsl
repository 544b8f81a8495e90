#ifndef FOAM_INPUTS_GLSL
#define FOAM_INPUTS_GLSL

// An excess is how far the breaking field is over its threshold: this much for a standard
// deviation.
const float EXCESS_GAIN = 2.2;
const float EDGE_NOISE = 0.35;  // Noise moves it this far either way.
const float FULL_EXCESS = 0.7;  // Foam is densest from here on,
const float MAX_EXCESS = 0.7;   // and lasts longest from here on.
// Histories are integers, so that decayed foam is exactly 0, whichever frame a run started at.
const float HISTORY_RANGE = MAX_EXCESS + EDGE_NOISE;
const float HISTORY_STEPS = 1048576.0;

struct Foam {
    vec4 headings;  // Of two patterns of streaks.
    // For each history: the decay per sample, and the decay since the last sample, in steps.
    vec2 trail;
    vec2 residue;
    float veer;  // The weight of the second pattern.
    float threshold;
    float max_density;
    float even_streaks;
    float residue_streaks;
    float wavelength;  // Of breakers, now.
    float breakers;    // How many of those span the tile when the sea is roughest.
};
UNIFORMS(Foam, foam, 5)

#endif
