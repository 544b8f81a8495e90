// A grid of rest positions, fanned out from under the camera so that its cells are about even on
// the screen, and moved by the displacement of every cascade.
#include "preview/ground.glsl"
#include "preview/scene.glsl"
#include "synth/inputs.glsl"

MODEL void displace(vec3 rest, float width, out vec3 displacement);

layout(location = 0) out vec2 rest;
layout(location = 1) out vec3 position;

// Rows crowd towards the horizon, where the crests are seen from the side.
float get_row_distance(float row) {
    float remaining = 1.0 - row / float(fan.grid.y - 1u);
    return scene.camera.z / tan(mix(fan.dips.y, fan.dips.x, remaining * remaining));
}

void main() {
    uint vertex = uint(gl_VertexID);
    float row = float(vertex / fan.grid.x);
    float along = get_row_distance(row);
    float extent = fan.half_width.x + fan.half_width.y * max(along, 0.0);
    float across = (2.0 * float(vertex % fan.grid.x) / float(fan.grid.x - 1u) - 1.0) * extent;
    rest = fan.heading * along + vec2(fan.heading.y, -fan.heading.x) * across;

    // Waves that the grid cannot follow are left to the normals.
    float spacing = max(along - get_row_distance(row - 1.0), 2.0 * extent / float(fan.grid.x));
    displace(vec3(rest + scene.camera.xy, 0.0), spacing, position);
    position.xy += rest;
    rest += scene.camera.xy;
#if HAS_BED
    position.z = max(position.z, get_ground_height(position.xy + scene.camera.xy) - 0.02);
#endif
    gl_Position = scene.view_projection * vec4(position, 1.0);
}
