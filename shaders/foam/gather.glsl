// Specks that float on a random flow gather into threads where it converges. Their density at a
// point follows from tracing that point back through the flows: it is the product of their
// Jacobians. Four points are traced at once.
#include "common/noise.glsl"

struct Trace {
    vec4 u;
    vec4 v;
    vec4 density;
};

// `stride` is in cells of the lattice. Returns the threads that this flow has gathered so far: they
// lie where it stands still across its lattice, and thicken and fade along their length.
vec4 trace_back(inout Trace trace, Lattice lattice, uint salt, float stride) {
    Flow flow = sample_flow(lattice, trace.u, trace.v, salt);
    mat2 back = inverse(lattice.cells) * stride;
    trace.u += back[0].x * flow.x + back[1].x * flow.y;
    trace.v += back[0].y * flow.x + back[1].y * flow.y;
    trace.density *= abs((1.0 + stride * flow.xx) * (1.0 + stride * flow.yy) -
                         stride * stride * flow.xy * flow.yx) +
                     0.02;
    vec4 offset = flow.y / (0.06 * (abs(flow.yy) + abs(flow.yx) + 0.6));
    vec4 strength = 0.62 + 0.38 * flow.x;
    return strength * strength / (1.0 + offset * offset);
}

Trace start_trace(mat2x4 positions) {
    return Trace(positions[0], positions[1], vec4(1.0));
}
