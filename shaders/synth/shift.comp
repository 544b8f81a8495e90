// Horizontal displacement, or from rates its rate, along U and V. The factor +i moves points
// towards crests.
#include "synth/transform.glsl"

vec2 evaluate_field(Wave wave) {
    float along = part.plane == 0 ? wave.direction.x : wave.direction.y;
    return times_i(wave.height) * (frame.choppiness * wave.orbit_ratio * along);
}
