// The history of breaking that foam patches are made from.
#include "foam/amount.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    return make_single_plane(update_history(READ(TRAILS), foam.trail, READ(BREAKING)));
}
