// Moves every wave to the frame's time: the spectrum of the height or, with IS_RATE, of its rate of
// change. With BLENDS the amplitudes lie between two tables, and with LEVELS the mean is 0.
#include "common/complex.glsl"
#include "synth/compose.glsl"

// Both are in the order of the spectrum. Frequencies are doubles.
layout(binding = 0) uniform usamplerBuffer frequencies;
layout(binding = 1) uniform samplerBuffer amplitudes[2];

vec2 evolve_wave(int wave, uvec2 frequency_bits) {
    double frequency = packDouble2x32(frequency_bits);
    vec2 turn = phasor(float(fract(frequency * frame.time)));
#ifdef IS_RATE
    turn = times_i(turn) * (float(frequency) * frame.playback_rate);
#endif
    vec4 a_and_b = texelFetch(amplitudes[0], wave);
#if BLENDS
    a_and_b = mix(a_and_b, texelFetch(amplitudes[1], wave), frame.blend);
#endif
#if LEVELS && !defined(IS_RATE)
    if (wave == 0) return vec2(frame.level_offset, 0.0);
#endif
    return a_and_b.xy * turn.x + a_and_b.zw * turn.y;
}

mat3x4 compose() {
    int wave = 2 * get_quad_index();
    uvec4 pair = texelFetch(frequencies, get_quad_index());
    return make_single_plane(vec4(evolve_wave(wave, pair.xy), evolve_wave(wave + 1, pair.zw)));
}
