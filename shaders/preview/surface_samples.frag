// Stores each pixel's rest position, distance and filter width. Shading is deferred, since the
// grid's triangles are so small that a driver would shade most pixels several times.
#include "preview/inputs.glsl"

layout(location = 0) in vec2 rest;
layout(location = 1) in vec3 position;
layout(location = 0) out vec4 surface_sample;

void main() {
    // A pixel's footprint is far longer than wide; filtering by its length alone would blur the
    // sea.
    float width = 0.8 * sqrt(length(dFdx(rest)) * length(dFdy(rest)));
    surface_sample = vec4(rest, distance(position, vec3(0.0, 0.0, scene.camera.z)), width);
}
