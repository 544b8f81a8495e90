// One triangle over the whole screen, behind everything else.
#include "preview/scene.glsl"

layout(location = 0) out vec3 ray;

void main() {
    vec2 screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = get_view_ray(screen);
    gl_Position = vec4(screen, 1.0, 1.0);
}
