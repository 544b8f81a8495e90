// Interpolates between two sets of three planes.

#include "synth/compose.glsl"

mat3x4 compose() {
    mat3x4 first = mat3x4(READ(0), READ(1), READ(2));
    return first + (mat3x4(READ(3), READ(4), READ(5)) - first) * scaling.factor;
}
