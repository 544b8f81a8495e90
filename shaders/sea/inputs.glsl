#ifndef SEA_INPUTS_GLSL
#define SEA_INPUTS_GLSL

// What is fixed about a sea, and the grid that is being worked on.
struct Tile {
    uvec2 seed;
    // Wavenumbers at which a band starts and ends, and how softly, in log(k).
    vec2 pass_band;
    vec2 cascade_band;
    float band_edge_width;
    float damping_length;
    float gravity;
    float depth;
    float tension;  // Surface tension over density.
    float texels_per_metre;
    float k_step;
    float resolution;
    int size_bits;
    int cascade;
};
UNIFORMS(Tile, tile, 1)

struct System {
    vec4 heading;  // In x and y.
    int is_swell;
    int spreading;
    float level;
    float peak_omega;
    float peak_k;
    float gamma;
    float spread;
    float upwind;
    float elongation;
    float wind_ratio;
    float scale;
    int detail;  // Samples along a cell's side, times its distance from the origin in cells.
};

const int MAX_SYSTEMS = 65;
const int MAX_GAINS = 16;

struct Spectra {
    System systems[MAX_SYSTEMS];
    vec4 gains[MAX_GAINS];  // x: the logarithm of a wavelength; y: its factor.
    vec2 measured_omegas;
    vec2 downwind;
    int count;
    float breaking_k;
    int hero_window;  // Heroes change the waves within this many cells of the origin.
};
UNIFORMS(Spectra, spectra, 2)

struct Integration {
    int ring_count;
    float first_ring;
    float ring_width;
    int window;
};
UNIFORMS(Integration, integration, 3)

// A ring or a cell of the plane of wave vectors.
struct Element {
    float k;
    float unfiltered;  // Variance before the band-pass,
    float filtered;    // after it,
    float expected;    // in this cascade,
    float realized;    // and with this seed's amplitudes.
    float fade;
    float orbit_ratio;
};

#endif
