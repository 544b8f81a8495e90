#include "preview/scene.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    float sun_disc =
        smoothstep(0.9998, 0.99995, dot(direction, scene.sun.xyz)) * (1.0 - scene.overcast);
    colour = to_display(get_sky_radiance(direction) + 10.0 * sun_disc * get_sunlight());
}
