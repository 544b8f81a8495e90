// The camera and the sky.
#include "preview/inputs.glsl"

vec3 get_view_ray(vec2 screen) {
    return (scene.to_ray * vec4(screen, 1.0, 1.0)).xyz;
}

vec3 get_sunlight() {
    return vec3(1.0, 0.9, 0.74) * mix(3.0, 0.25, scene.overcast);
}

// Radiance, without the sun's disc.
vec3 get_sky_radiance(vec3 direction) {
    float low = 1.0 - clamp(direction.z, 0.0, 1.0);
    float low3 = low * low * low;
    vec3 clear = mix(mix(vec3(0.05, 0.15, 0.4), vec3(0.2, 0.42, 0.8), low3), vec3(0.68, 0.8, 0.92),
                     pow(low3 + 1e-6, 5.0));
    vec3 grey = mix(vec3(0.16, 0.2, 0.25), vec3(0.42, 0.48, 0.54), low3 * low3);
    float toward_sun = max(dot(direction, scene.sun.xyz), 0.0);
    toward_sun *= toward_sun;
    toward_sun *= toward_sun;
    return mix(clear, grey, scene.overcast) +
           mix(vec3(0.2, 0.18, 0.14), vec3(0.3), scene.overcast) * toward_sun * toward_sun;
}

// Narkowicz 2016: a fit of the ACES tone curve; then the display's gamma.
vec4 to_display(vec3 radiance) {
    vec3 x = 0.75 * radiance;
    vec3 toned = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    return vec4(pow(clamp(toned, 1e-6, 1.0), vec3(1.0 / 2.2)), 1.0);
}
