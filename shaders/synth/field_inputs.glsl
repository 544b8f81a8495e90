// What every field's shader is given. Its row in src/synth/fields.cpp defines:
//   PLANES   how many it makes
//   INPUT_COUNT    how many planes it reads
//   NAME     for each field that it reads, in capitals: the index of its first plane in `inputs`
// and, unless it is a transform:
//   SIZE_BITS    log2 of its resolution
//   NAME_BITS    the same for each field that it reads, and SOURCE_BITS for the first
#ifndef FIELD_INPUTS_GLSL
#define FIELD_INPUTS_GLSL

#include "sea/inputs.glsl"
#include "synth/inputs.glsl"

#if INPUT_COUNT > 0
layout(binding = 1) uniform samplerBuffer inputs[INPUT_COUNT];

// One value of a plane.
float fetch_value(const int plane, int index) {
    return dot(texelFetch(inputs[plane], index >> 2),
               vec4(equal(ivec4(index & 3), ivec4(0, 1, 2, 3))));
}
#endif

#endif
