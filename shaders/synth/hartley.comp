// The forward transform of a real field, by the inverse one. Given the field's even part as real
// and its odd part as imaginary, that yields the sum of the spectrum's real and imaginary parts
// (Hartley 1942).
#include "fft/first_pass.glsl"
#include "synth/field_inputs.glsl"

float fetch_sample(ivec2 texel) {
    texel &= (1 << tile.size_bits) - 1;
    int index = (texel.y << tile.size_bits) + texel.x;
    return dot(texelFetch(source, index >> 2), vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3))));
}

vec2 filter_value(vec2 index, vec2 value) {
    float here = fetch_sample(ivec2(index));
    float opposite = fetch_sample(-ivec2(index));
    return vec2(here + opposite, here - opposite) * (0.5 / (tile.resolution * tile.resolution));
}
