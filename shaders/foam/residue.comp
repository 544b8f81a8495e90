// The longer history of breaking, which thickens streaks.
#include "foam/amount.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    return make_single_plane(update_history(READ(RESIDUE), foam.residue, READ(BREAKING)));
}
