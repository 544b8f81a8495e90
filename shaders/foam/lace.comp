// The close-up foam texture, before ranking: threads, a web with holes, and edge noise.
#include "foam/gather.glsl"
#include "synth/compose.glsl"

// Round walls about points that are scattered one to a cell, each with its own radius.
vec4 make_bubbles(mat2x4 positions, float cells, uint salt) {
    Lattice lattice = make_lattice(vec2(1.0, 0.0), cells, cells);
    vec4 x = positions[0] * cells;
    vec4 y = positions[1] * cells;
    vec4 nearest = vec4(2.0);
    for (int n = 0; n < 4; ++n) {
        vec4 i = floor(x - 0.5) + float(n & 1);
        vec4 j = floor(y - 0.5) + float(n >> 1);
        mat2x4 jitter = hash_nodes(lattice, i, j, salt);
        vec4 dx = i + 0.5 + 0.4 * jitter[0] - x;
        vec4 dy = j + 0.5 + 0.4 * jitter[1] - y;
        vec4 radius = 0.1 + 0.45 * fract(37.0 * jitter[0]) * fract(53.0 * jitter[1]);
        nearest = min(nearest, (dx * dx + dy * dy) / (radius * radius));
    }
    return min(nearest, 1.0);
}

// The walls between holes that have grown from scattered points, each at its own pace. It is how
// evenly the nearest holes share a point: 0 inside one, and most where three meet.
vec4 make_walls(vec4 u, vec4 v, Lattice lattice, uint salt) {
    mat2x4 position = to_lattice(lattice, u, v);
    vec4 x = position[0];
    vec4 y = position[1];
    vec4 sum = vec4(0.0);
    vec4 squares = vec4(0.0);
    for (int n = 0; n < 9; ++n) {
        vec4 i = floor(x) + float(n % 3 - 1);
        vec4 j = floor(y) + float(n / 3 - 1);
        mat2x4 jitter = hash_nodes(lattice, i, j, salt);
        vec4 dx = i + 0.5 + 0.45 * jitter[0] - x;
        vec4 dy = j + 0.5 + 0.45 * jitter[1] - y;
        vec4 weight = exp2(14.0 * (0.4 * fract(37.0 * jitter[0]) - sqrt(dx * dx + dy * dy)));
        sum += weight;
        squares += weight * weight;
    }
    return max(1.0 - squares / (sum * sum), 0.0);
}

// Holes of four sizes, the small ones mostly in the walls of the large. The smallest are round, and
// the larger they are the more flows have drawn them out of shape.
vec4 make_web(mat2x4 positions) {
    Trace trace = start_trace(positions);
    vec4 sum = vec4(0.0);
    for (int size = 0; size < 4; ++size) {
        float cells = 72.0 / exp2(float(size));
        Lattice lattice = make_lattice(get_golden_heading(size), cells, cells);
        vec4 wall = make_walls(trace.u, trace.v, lattice, uint(size + 20));
        wall *= 1.0 + 0.6 * sample_flow(lattice, trace.u, trace.v, uint(size + 24)).x;
        sum = wall + (0.5 + 0.4 * sqrt(wall)) * sum;
        for (int flow = 2 * size; flow < min(2 * size + 2, 6); ++flow) {
            cells = 24.0 / pow(1.5, float(flow));
            trace_back(trace, make_lattice(get_golden_heading(flow + 5), cells, cells),
                       uint(flow + 12), 0.2);
        }
    }
    return sum;
}

mat3x4 compose() {
    mat2x4 positions = get_quad_uv();
    vec4 burst = make_bubbles(positions, 37.0, 2u) * make_bubbles(positions, 67.0, 3u);
    vec4 holes = 6.0 * make_web(positions) * (0.5 + 0.5 * burst * burst);
    // Ranks run from the greatest, so those that are read come back as they were.
    return mat3x4(-READ(THREADS), holes - 0.7 * READ(THREADS + 1), -READ(THREADS + 1));
}
