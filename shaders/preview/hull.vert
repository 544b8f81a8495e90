// A plain hull that heaves and pitches with the water under its ends.
#include "preview/scene.glsl"
#include "synth/inputs.glsl"

MODEL void displace(vec3 rest, float width, out vec3 displacement);

layout(location = 0) out vec3 position;
layout(location = 1) out float level;

// Across the hull, from under water to the middle of the deck's house and back: a fraction of the
// breadth, and a height in freeboards.
const vec2 SECTION[HULL_POINTS / 2] = {
    {0.6, -1.5}, {1.0, 0.0}, {1.06, 1.0}, {0.7, 1.0}, {0.6, 2.0}};

void main() {
    int point = gl_VertexID % HULL_POINTS;
    float along = 2.0 * float(gl_VertexID / HULL_POINTS) / float(HULL_SECTIONS - 1) - 1.0;
    vec2 section = SECTION[min(point, HULL_POINTS - 1 - point)];
    level = abs(along + 0.1) < 0.4 ? section.y : min(section.y, 1.0);
    float breadth = along < -0.99 ? 0.0 : 1.0 - along * along * (along > 0.0 ? 1.0 : 0.3);
    float lateral_offset =
        0.5 * vessel.size.y * breadth * section.x * (2 * point < HULL_POINTS ? 1.0 : -1.0);

    vec2 arm = 0.5 * vessel.size.x * vessel.pose.zw;
    vec3 bow, stern;
    displace(vec3(vessel.pose.xy + 0.6 * arm, 0.0), 0.2 * vessel.size.x, bow);
    displace(vec3(vessel.pose.xy - 0.6 * arm, 0.0), 0.2 * vessel.size.x, stern);
    vec2 plan_position = vessel.pose.xy + max(along, -0.94) * arm +
                         lateral_offset * vec2(-vessel.pose.w, vessel.pose.z);
    position = vec3(plan_position - scene.camera.xy + 0.5 * (bow.xy + stern.xy),
                    mix(stern.z, bow.z, 0.5 + 0.4 * along) + level * 0.25 * vessel.size.y);
    gl_Position = scene.view_projection * vec4(position, 1.0);
}
