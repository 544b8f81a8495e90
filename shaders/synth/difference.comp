// The change from one vector field to another, scaled.

#include "synth/compose.glsl"

mat3x4 compose() {
    return mat3x4(READ(3) - READ(0), READ(4) - READ(1), READ(5) - READ(2)) * scaling.factor;
}
