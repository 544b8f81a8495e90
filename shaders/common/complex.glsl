// Complex numbers as vec2.
#ifndef COMPLEX_GLSL
#define COMPLEX_GLSL

const float PI = 3.14159265358979;

vec2 multiply(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 times_i(vec2 a) {
    return vec2(-a.y, a.x);
}

vec2 conjugate(vec2 a) {
    return vec2(a.x, -a.y);
}

// e^(2 pi i turns) to 2e-7 on every driver, which GLSL's own sin and cos do not promise.
// Least-squares polynomials cover a quarter turn each way; half turns only flip the sign.
vec2 phasor(float turns) {
    float halves = roundEven(2.0 * turns);
    float x = turns - 0.5 * halves;
    float y = x * x;
    float c = 1.0 + y * (-19.7391813 + y * (64.9351558 + y * (-85.2523461 + y * 56.3275973)));
    float s =
        x * (6.28318516 + y * (-41.3416549 + y * (81.6009979 + y * (-76.5496499 + y * 39.535758))));
    return uintBitsToFloat(floatBitsToUint(vec2(c, s)) ^ (uint(int(halves)) << 31));
}

#endif
