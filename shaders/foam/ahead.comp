// The breaking field a little way downwind.
#include "foam/inputs.glsl"
#include "synth/transform.glsl"

vec2 evaluate_field(Wave wave) {
    return multiply(wave.height,
                    phasor(0.16 * foam.wavelength * dot(wave.k, frame.downwind) / (2.0 * PI)));
}
