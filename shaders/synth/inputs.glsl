#ifndef SYNTH_INPUTS_GLSL
#define SYNTH_INPUTS_GLSL

// The instant that a field is made for.
struct FrameUniforms {
    double time;
    vec2 downwind;
    float playback_rate;  // Radians per second of playback, at a frequency of 1.
    float choppiness;
    float blend;             // The weight of the second table of amplitudes.
    float level_offset;      // How far choppiness lowers the mean level.
    float bound_wave_limit;  // Waves of up to this many cycles per tile have second-order bound
                             // waves.
    float variation;
};
UNIFORMS(FrameUniforms, frame, 3)

// The part of a field that one run of its shader makes.
struct Part {
    int plane;
    int first_quad;
};
UNIFORMS(Part, part, 4)

// The shader graph's uniforms, at indices that src/synth/surface.cpp assigns.
const int MAX_GRAPH_UNIFORMS = 512;
struct GraphUniforms {
    vec4 values[MAX_GRAPH_UNIFORMS];
};
UNIFORMS(GraphUniforms, graph_uniforms, 6)

struct Scaling {
    float factor;
};
UNIFORMS(Scaling, scaling, 11)

struct Folds {
    float width;  // About how far apart the sheets of a fold start.
    int sheets;   // How many more are looked for.
};
UNIFORMS(Folds, folds, 9)

// Zink on Mesa 22.3's lavapipe crashes under most other names for this block, which sort
// differently among the program's blocks. The zink_probe suite covers it.
struct RestDepth {
    float depth;  // At rest.
    float choppiness;
    int first_plane;
    int is_rate;
};
UNIFORMS(RestDepth, subsurface, 12)

struct TextureUpload {
    int quads_per_row;
    int first_row;  // From the top.
};
UNIFORMS(TextureUpload, upload, 10)

// The summed surface over a fixed position.
struct SurfacePoint {
    vec4 position;  // In w: the head of pressure.
    vec4 normal;
    vec4 velocity;
    vec4 rest;  // In z and w: where the largest cascade is read for it.
};

#endif
