// Dark sides, and a pale deck.
#include "preview/scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in float level;
layout(location = 0) out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec3 albedo = level < 0.99   ? vec3(0.2, 0.02, 0.015)
                  : level < 1.01 ? vec3(0.3, 0.22, 0.14)
                                 : vec3(0.6);
    pixel = to_display(albedo * (0.45 + 0.2 * normal.z +
                                 0.3 * get_sunlight() * max(dot(normal, scene.sun.xyz), 0.0)));
}
