// The spectrum of what second-order theory adds to the height of particles in deep water,
//   z2 = D.grad(h) + |k|^-1 d_i d_j (D_i D_j) / 2,
// about the tile's corner. It has the statistics of Sharma and Dean 1981.
#include "common/complex.glsl"
#include "fft/order.glsl"
#include "synth/compose.glsl"

vec2 get_spectrum(const int plane, ivec2 index) {
    ivec4 indices = ivec4(index, -index) & ((1 << tile.size_bits) - 1);
    float here = fetch_value(plane, (indices.y << tile.size_bits) + indices.x);
    float opposite = fetch_value(plane, (indices.w << tile.size_bits) + indices.z);
    return 0.5 * vec2(here + opposite, here - opposite);
}

vec2 compute_bound_wave(int position) {
    ivec2 index = get_wave_index(position, tile.size_bits);
    // Rows of a map run towards -V.
    vec2 k = vec2(index.x, -index.y) * tile.k_step;
    vec2 stress = k.x * k.x * get_spectrum(1, index) + k.y * k.y * get_spectrum(2, index) +
                  k.x * k.y * get_spectrum(3, index);
    vec2 wave = get_spectrum(0, index) - 0.5 * stress / max(length(k), tile.k_step);
    // The mean level is set apart, for waves of all lengths.
    return position == 0
               ? vec2(0.0)
               : multiply(wave, phasor(float(-index.x - index.y) / (2.0 * tile.resolution)));
}

mat3x4 compose() {
    return make_single_plane(vec4(compute_bound_wave(2 * get_quad_index()),
                                  compute_bound_wave(2 * get_quad_index() + 1)));
}
