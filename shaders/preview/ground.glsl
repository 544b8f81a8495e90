// A shore's bed, which the water's own mesh climbs.
#include "preview/inputs.glsl"

layout(binding = 31) uniform sampler2D bed;

float get_ground_height(vec2 position) {
    return -textureLod(bed, (position - look.window.xy) / look.window.zw, 0.0).x;
}

vec3 get_ground_normal(vec2 position) {
    vec2 step = vec2(look.window.z / float(textureSize(bed, 0).x), 0.0);
    return normalize(
        vec3(get_ground_height(position - step) - get_ground_height(position + step),
             get_ground_height(position - step.yx) - get_ground_height(position + step.yx),
             2.0 * step.x));
}

// Sand, with rock where it is steep and grass where it is high.
vec3 get_ground_albedo(float height, vec3 normal) {
    vec3 level = mix(vec3(0.36, 0.3, 0.2), vec3(0.035, 0.06, 0.018), smoothstep(2.2, 3.2, height));
    return mix(vec3(0.05, 0.045, 0.04), level,
               smoothstep(0.0, 0.012, normal.z - (height > 3.0 ? 0.9 : 0.98)));
}
