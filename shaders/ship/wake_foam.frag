// Fronts, patches, bubbles and a slick: a band from each bow wave, and one from the propeller.
#include "ship/bands.glsl"

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 wash;
layout(location = 2) flat in int is_stern;
layout(location = 0) out vec4 parts;

// From -1 to 1, and fixed to the water.
float sample_noise(float metres) {
    vec2 point = mat2(0.8, 0.6, -0.6, 0.8) * position / metres;
    uvec4 corners = uvec4(ivec2(floor(point)).xyxy + ivec4(0, 0, 1, 1));
    uvec4 hash = corners.xzxz * 0x9E3779B1u + corners.yyww * 0x85EBCA77u;
    hash = (hash ^ (hash >> 15)) * 0x2C1B3C6Du;
    vec4 values = vec4(ivec4((hash ^ (hash >> 13)) * 0x297A2D39u) >> 20) / 2048.0;
    vec2 fraction = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(values.x, values.y, fraction.x), mix(values.z, values.w, fraction.x),
               fraction.y);
}

void main() {
    float beam = hull.size.y;
    float age = wash.y;
    float run = wash.z;
    float eddies = 0.6 * sample_noise(0.9 * beam) + 0.4 * sample_noise(0.33 * beam);
    float turbulence = exp2(0.35 * sample_noise(0.5 * beam) + 0.5 * sample_noise(0.17 * beam) +
                            0.4 * sample_noise(0.07 * beam));
    float lateral_offset = abs(wash.x + eddies * min(0.02 * run, 0.18 * beam));
    // A larger ship drives its bubbles deeper, and they take longer to rise.
    float lifetime = 2.0 + 0.9 * sqrt(hull.size.x) + 0.1 * hull.size.x;
    if (is_stern == 1) {
        float width = beam * (0.42 + 0.085 * sqrt(run / beam));
        float core = (1.0 - smoothstep(0.35 * width, width, lateral_offset)) *
                     smoothstep(0.0, 0.4 * beam, run);
        float bubbles = (1.0 - smoothstep(0.3, 1.2, lateral_offset / get_bubble_half_width(run))) *
                        smoothstep(0.0, beam, run);
        float slick = (1.0 - smoothstep(0.9, 1.6, lateral_offset / get_bubble_half_width(run))) *
                      smoothstep(0.0, 3.0 * beam, run);
        parts = vec4(
            0.45 * core * turbulence * exp(-3.5 * age / lifetime),
            core * turbulence * (0.68 * exp(-age / lifetime) + 0.2 * exp(-0.25 * age / lifetime)),
            bubbles * sqrt(turbulence) *
                (0.6 * exp(-0.3 * age / lifetime) + 0.25 * exp(-0.025 * age / lifetime)),
            slick * exp(-age / 400.0));
    } else {
        float offset = (lateral_offset - get_band_offset(run)) / get_band_width(run);
        // Its outer edge is sharp, and it trails foam inwards.
        float band = exp(-offset * offset * (offset > 0.0 ? 1.5 : 0.5));
        float spread = offset > 0.0 ? band : mix(band, 1.0, 0.22);
        parts = vec4(1.1 * band * sqrt(turbulence) * exp(-2.6 * run / hull.size.x),
                     spread * turbulence *
                         (0.7 * exp(-1.5 * age / lifetime) + 0.16 * exp(-0.35 * age / lifetime)),
                     0.3 * spread * exp(-0.6 * age / lifetime), 0.0);
    }
    parts *= wash.w;
}
