#ifndef SHORE_INPUTS_GLSL
#define SHORE_INPUTS_GLSL

// The waves of one band, as src/shore/bands.hpp has them.
struct Sector {
    vec2 cycles;
    vec2 middle;            // The direction that halves its angle,
    float cosine;           // and the cosine of half that angle.
    float horizontal_gain;  // Gravity over the square of the frequency, times the choppiness.
};
UNIFORMS(Sector, sector, 5)

struct Surf {
    vec2 downwind;
    float open_depth;
    float height;  // Significant, in the open sea.
    float bound;   // The most that waves may move a point, in metres.
};
UNIFORMS(Surf, surf, 6)

#endif
