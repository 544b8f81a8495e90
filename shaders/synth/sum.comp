// The plain sum of a spectrum's waves.
#include "fft/first_pass.glsl"

vec2 filter_value(vec2 index, vec2 value) {
    return value;
}
