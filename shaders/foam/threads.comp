// A tile of fine threads and one of ragged noise, before they are ranked.
#include "foam/gather.glsl"
#include "synth/compose.glsl"

mat3x4 compose() {
    mat2x4 positions = get_quad_uv();
    Trace trace = start_trace(positions);
    vec4 noise = vec4(0.0);
    vec4 threads = vec4(0.0);
    for (int flow = 0; flow < 7; ++flow) {
        float cells = 24.0 * pow(1.22, float((6 + flow * 4) % 7));
        threads += trace_back(trace, make_lattice(get_golden_heading(flow), cells, cells),
                              uint(flow), 0.11);
        cells = 30.0 * pow(1.4, float(flow));
        noise += pow(0.95, float(flow)) *
                 sample_flow(make_lattice(get_golden_heading(flow + 9), cells, cells), positions[0],
                             positions[1], uint(flow + 9))
                     .x;
    }
    return mat3x4(log(threads + 0.01) + 0.7 * log(trace.density), noise, vec4(0.0));
}
