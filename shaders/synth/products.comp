// The second-order terms, or their rates: D.grad(h), and Du Du, Dv Dv and 2 Du Dv.
#include "synth/compose.glsl"

#define ORBIT(first) mat4(READ(first), READ(first + 1), READ(first + 2), READ(first + 3))

mat4 product(mat4 a, mat4 b) {
    return mat4(a[0] * b[2] + a[1] * b[3], a[0] * b[0], a[1] * b[1], a[0] * b[1] + a[1] * b[0]);
}

mat4 compose() {
    mat4 orbits = ORBIT(ORBITS);
#ifdef ORBITS_RATE
    mat4 rates = ORBIT(ORBITS_RATE);
    return product(orbits, rates) + product(rates, orbits);
#else
    return product(orbits, orbits);
#endif
}
