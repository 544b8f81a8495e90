// From 1 within a ship's window to 0 a little short of its edge, and with no corners.
#ifndef TAPER_GLSL
#define TAPER_GLSL

#include "ship/inputs.glsl"
#include "synth/compose.glsl"

vec4 compute_taper() {
    vec2 first = vec2(get_first_texel()) / tile.resolution;
    vec4 u = first.x + vec4(0.0, 1.0, 2.0, 3.0) / tile.resolution - hull.centre.x / hull.side;
    float v = first.y + hull.centre.y / hull.side;
    return (1.0 - smoothstep(0.35, 0.47, abs(u))) * (1.0 - smoothstep(0.35, 0.47, abs(v)));
}

#endif
