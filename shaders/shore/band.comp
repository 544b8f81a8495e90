// The spectra of one band's height and of its quadrature, which is high a quarter wave ahead of a
// crest.
#include "common/complex.glsl"
#include "fft/order.glsl"
#include "shore/inputs.glsl"
#include "synth/compose.glsl"

// As in synth/evolve.comp.
layout(binding = 0) uniform usamplerBuffer frequencies;
layout(binding = 1) uniform samplerBuffer amplitudes[2];

vec4 evolve_wave(int wave, uvec2 frequency_bits) {
    vec2 turn = phasor(float(fract(packDouble2x32(frequency_bits) * frame.time)));
    vec4 a_and_b = texelFetch(amplitudes[0], wave);
#if BLENDS
    a_and_b = mix(a_and_b, texelFetch(amplitudes[1], wave), frame.blend);
#endif
    vec2 cells = vec2(get_wave_index(wave, tile.size_bits)) * vec2(1.0, -1.0);
    float radius = length(cells);
    float along = dot(cells, sector.middle);
    vec2 mask = vec2(greaterThanEqual(vec2(along, -along), vec2(sector.cosine * radius))) *
                (0.5 * float(radius >= sector.cycles.x && radius < sector.cycles.y));
    vec2 forward = multiply(a_and_b.xy + times_i(a_and_b.zw), conjugate(turn)) * mask.x;
    vec2 backward = multiply(a_and_b.xy - times_i(a_and_b.zw), turn) * mask.y;
    return vec4(forward + backward, times_i(backward - forward));
}

mat3x4 compose() {
    uvec4 pair = texelFetch(frequencies, get_quad_index());
    vec4 first = evolve_wave(2 * get_quad_index(), pair.xy);
    vec4 second = evolve_wave(2 * get_quad_index() + 1, pair.zw);
    return mat3x4(vec4(first.xy, second.xy), vec4(first.zw, second.zw), vec4(0.0));
}
