// Integrates the first system in one cascade, for src/synth/integrator.cpp: first in rings of |k|,
// then cell by cell over the half of a window around the origin.
#include "sea/density.glsl"

layout(local_size_x = 64) in;

layout(std430, binding = 0) writeonly buffer Elements {
    Element elements[];
};

void main() {
    System system = spectra.systems[0];
    int element_index = int(gl_GlobalInvocationID.x);
    Element element = Element(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    if (element_index < integration.ring_count) {
        element.k = integration.first_ring * exp(integration.ring_width * float(element_index));
        element.unfiltered =
            evaluate_spectrum(system, element.k) * element.k * integration.ring_width;
        element.filtered = element.unfiltered * get_band_fraction(tile.pass_band, element.k);
        element.expected = element.filtered * get_band_fraction(tile.cascade_band, element.k);
        element.realized = element.expected;
    } else {
        ivec2 index = ivec2(
            (element_index - integration.ring_count) % integration.window,
            (element_index - integration.ring_count) / integration.window - integration.window);
        // On the axis, each pair of opposite cells comes up twice.
        vec2 variance = compute_cell_variance(system, index) * (index.x == 0 ? 0.5 : 1.0);
        element.k = length(vec2(index)) * tile.k_step;
        element.expected = variance.x + variance.y;
        element.realized =
            0.5 * dot(variance, vec2(dot(xi(index), xi(index)), dot(xi(-index), xi(-index))));
    }
    element.fade = get_nyquist_fade(element.k / tile.k_step);
    element.orbit_ratio = get_orbit_ratio(element.k);
    elements[element_index] = element;
}
