// A strip along the track of a ship's bow, or for the second instance of its stern.
#include "ship/bands.glsl"

// For each point: the position of the centre and the direction of travel; then the age, the speed
// and the vigour of its white water then.
layout(binding = 0) uniform samplerBuffer track;

layout(location = 0) out vec2 position;
layout(location = 1) out vec4 wash;  // Metres aside, the age, the run and the vigour.
layout(location = 2) flat out int is_stern;

void main() {
    vec4 pose = texelFetch(track, gl_VertexID & ~1);
    vec4 state = texelFetch(track, gl_VertexID | 1);
    is_stern = gl_InstanceID;
    float run = state.x * state.y;
    float extent = is_stern == 1 ? 2.0 * get_bubble_half_width(run)
                                 : 1.2 * get_band_offset(run) + 3.5 * get_band_width(run);
    float lateral_offset = (gl_VertexID & 1) == 0 ? extent : -extent;
    position = pose.xy + pose.zw * hull.size.x * (is_stern == 1 ? -0.42 : 0.51) +
               vec2(-pose.w, pose.z) * lateral_offset;
    wash = vec4(lateral_offset, state.x, run, state.z);
    // The first row of the texture is the +V edge. `state.w` corrects the half-texel offset.
    gl_Position = vec4((position * vec2(1.0, -1.0) + state.w) / hull.side * 2.0 - 1.0, 0.0, 1.0);
    position += hull.origin;
}
