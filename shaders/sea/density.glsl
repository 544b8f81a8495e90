// From spectra to waves on the grid.
//
// A system is a variance density F(k) = spectrum(|k|) D(theta) / |k| over the plane of wave
// vectors, so a cell of side dk holds the variance F dk^2. A wave h0 e^(i (k.x - omega t)) plus its
// conjugate has the variance 2 |h0|^2. Hence E|h0|^2 = F dk^2 / 2, and with two standard normal
// numbers,
//   h0 = (xi_r + i xi_i) sqrt(F dk^2) / 2.
#include "common/random.glsl"
#include "sea/spectra.glsl"
#include "sea/spreading.glsl"

// The fraction of the energy at k that lies in the band. Bands that meet add up to 1.
float get_band_fraction(vec2 band, float k) {
    vec2 above = smoothstep(-tile.band_edge_width, tile.band_edge_width, log(k / band));
    return above.x - above.y;
}

// F at k and at -k.
vec2 evaluate_density(System system, vec2 k) {
    float magnitude = length(k);
    float filtered =
        evaluate_spectrum(system, magnitude) * get_band_fraction(tile.pass_band, magnitude);
    return filtered / magnitude * evaluate_spreading(system, magnitude, k / magnitude);
}

// The variance in the cells at `index` and -index. Near the origin F changes within a cell, so it
// is sampled more finely there, by a count made of integers so that all drivers agree on it.
vec2 compute_cell_variance(System system, ivec2 index) {
    int radius = max(max(abs(index.x), abs(index.y)), 1);
    int side = min((system.detail + radius - 1) / radius, 16);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < side * side; ++i) {
        float row = floor((float(i) + 0.5) / float(side));
        vec2 offset = (vec2(float(i) - row * float(side), row) + 0.5) / float(side) - 0.5;
        vec2 k = (vec2(index) + offset) * tile.k_step;
        sum += evaluate_density(system, k) * get_band_fraction(tile.cascade_band, length(k));
    }
    return max(sum, 0.0) * tile.k_step * tile.k_step / float(side * side);
}

vec2 xi(ivec2 index) {
    return draw_gaussian_pair(uvec4(index, tile.cascade, 0), tile.seed);
}
