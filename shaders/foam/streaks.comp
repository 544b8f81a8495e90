// Threads along the wind, before they are ranked.
#include "foam/gather.glsl"
#include "foam/inputs.glsl"
#include "synth/compose.glsl"

#ifndef HEADING
#define HEADING foam.headings.xy
#endif

// For each flow: the width of its cells in breaking wavelengths, their length in widths, how far it
// moves specks, and the weight of its threads. The first, which is wide and round, makes the rest
// meander.
const vec4 FLOWS[8] = {{2.0, 1.1, 0.2, 0.2},  {0.2, 1.6, 0.13, 0.45}, {0.5, 2.2, 0.13, 0.35},
                       {1.5, 9.0, 0.22, 0.5}, {0.7, 10.0, 0.2, 1.1},  {0.3, 3.0, 0.13, 0.6},
                       {0.4, 9.0, 0.15, 1.2}, {0.22, 8.0, 0.15, 1.0}};

mat3x4 compose() {
    Trace trace = start_trace(get_quad_uv());
    vec4 threads = vec4(0.01);
    for (int flow = 0; flow < 8; ++flow) {
        float across = min(foam.breakers / FLOWS[flow].x, tile.resolution / 4.0);
        Lattice lattice = make_lattice(HEADING, across / FLOWS[flow].y, across);
        threads += FLOWS[flow].w *
                   trace_back(trace, lattice, tile.seed.x * 8u + uint(flow), FLOWS[flow].z);
    }
    return make_single_plane(log(threads) + 0.5 * log(trace.density));
}
