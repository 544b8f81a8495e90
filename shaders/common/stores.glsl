// Four and eight floats, as they are written to a buffer. llvmpipe pays for a store by the
// component, so there each pair is packed into a double. Other drivers may flush such a double to
// 0.
#ifndef STORES_GLSL
#define STORES_GLSL

#ifdef LLVMPIPE
#define Quad dvec2
#define Octet dvec4

Quad pack_quad(vec4 floats) {
    uvec4 bits = floatBitsToUint(floats);
    return dvec2(packDouble2x32(bits.xy), packDouble2x32(bits.zw));
}
#else
#define Quad vec4
#define Octet mat2x4

Quad pack_quad(vec4 floats) {
    return floats;
}
#endif

Octet pack_octet(vec4 first, vec4 second) {
    return Octet(pack_quad(first), pack_quad(second));
}

#endif
