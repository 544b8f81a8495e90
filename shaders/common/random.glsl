// Counter-based random numbers: each depends on the seed and its counter, and on nothing else.
#ifndef RANDOM_GLSL
#define RANDOM_GLSL

#include "common/complex.glsl"

// Salmon, Moraes, Dror and Shaw 2011: Philox4x32-10.
uvec4 philox(uvec4 counter, uvec2 key) {
    for (int step = 0; step < 10; ++step) {
        uvec2 high;
        uvec2 low;
        umulExtended(uvec2(0xD2511F53u, 0xCD9E8D57u), counter.xz, high, low);
        counter = uvec4(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
        key += uvec2(0x9E3779B9u, 0xBB67AE85u);
    }
    return counter;
}

// Box and Muller 1958: two independent standard normal numbers.
vec2 draw_gaussian_pair(uvec4 counter, uvec2 seed) {
    vec2 uniform_pair = (vec2(philox(counter, seed).xy >> 9) + 0.5) / 8388608.0;
    return sqrt(max(-2.0 * log(uniform_pair.x), 0.0)) * phasor(uniform_pair.y);
}

#endif
