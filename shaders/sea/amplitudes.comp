// The table of waves, made once, in the FFT's order. Each texel holds the a and b of
// h(k, t) = a cos(omega t) + b sin(omega t). The half-texel shift to texel centres is a phase, and
// is put in here.
#include "fft/order.glsl"
#include "sea/density.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) writeonly uniform imageBuffer waves;

// What heroes add to the random numbers, row by row over their window.
layout(binding = 1) uniform samplerBuffer hero_offsets;

vec2 get_random_amplitude(ivec2 index) {
#if HEROES
    int window = spectra.hero_window;
    if (max(abs(index.x), abs(index.y)) < window) {
        return xi(index) +
               texelFetch(hero_offsets, (index.y + window) * 2 * window + index.x + window).xy;
    }
#endif
    return xi(index);
}

// A wave's weight in the field that foam is born from: how much it compresses the surface along the
// wind. Waves near the breakers' length count most, and the long ones put those on their crests.
float get_breaking_weight(vec2 k) {
    float magnitude = max(length(k), tile.k_step);
    float along = dot(k, spectra.downwind) / magnitude;
    float ratio = magnitude / spectra.breaking_k;
    return magnitude * get_orbit_ratio(magnitude) * (0.06 + along * along * abs(along)) *
           (0.7 + 1.3 * ratio) * exp(-0.35 * ratio * ratio);
}

void main() {
    // Neighbours in the plane, not in the table, so that a group's loops are about equally long.
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy) - ivec2(0, int(tile.resolution) / 2);
    // Rows of a map run towards -V.
    ivec2 index = ivec2(cell.x, -cell.y);

    float weight = index == ivec2(0) ? 0.0 : get_nyquist_fade(length(vec2(index)));
#if IS_BREAKING_GRID
    weight *= get_breaking_weight(vec2(index) * tile.k_step);
#endif
    vec2 variance = vec2(0.0);
    for (int i = 0; weight > 0.0 && i < spectra.count; ++i) {
        variance += compute_cell_variance(spectra.systems[i], index);
    }

    vec2 shift = 0.5 * weight * phasor(float(cell.x + cell.y) / (2.0 * tile.resolution));
    vec2 forward = multiply(get_random_amplitude(index) * sqrt(variance.x), shift);
    vec2 backward = multiply(conjugate(get_random_amplitude(-index)) * sqrt(variance.y), shift);
    // forward e^(-i omega t) + backward e^(+i omega t)
    imageStore(waves, get_storage_index(cell, tile.size_bits),
               vec4(forward + backward, times_i(backward - forward)));
}
