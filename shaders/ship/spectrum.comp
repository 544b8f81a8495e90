// The wake's spectrum now: the sum of the nodes. A wave fades out as the packet that a node sent
// leaves the window, before it could wrap round.
#include "common/complex.glsl"
#include "fft/order.glsl"
#include "sea/water.glsl"
#include "ship/inputs.glsl"
#include "synth/compose.glsl"

float get_window_weight(vec2 position) {
    vec2 offset = abs(position - hull.centre) / hull.side;
    return 1.0 - smoothstep(0.39, 0.54, max(offset.x, offset.y));
}

vec2 sum_wave(int index) {
    vec2 cells = vec2(get_wave_index(index, tile.size_bits)) * vec2(1.0, -1.0);
    float radius = max(length(cells), 1e-3);
    float frequency = get_omega(radius * tile.k_step) / (2.0 * PI);
    vec2 group = cells / radius * get_group_speed(radius * tile.k_step);
    vec2 turn = phasor(frequency * history.nodes[0].z);
    vec2 older = phasor(frequency * history.span);
    vec2 sum = vec2(0.0);
    // A sampler's number must be a constant for llvmpipe to be quick.
#define ADD(i)                                                                                     \
    {                                                                                              \
        vec4 node = history.nodes[i];                                                              \
        vec4 waves = texelFetch(inputs[i], index);                                                 \
        vec2 travel = group * max(node.z, 0.0);                                                    \
        vec2 wave_sum = multiply(waves.xy, turn) * get_window_weight(node.xy - travel) +           \
                        multiply(waves.zw, conjugate(turn)) * get_window_weight(node.xy + travel); \
        sum += node.w * multiply(wave_sum, phasor(-dot(cells, node.xy) / hull.side));              \
        turn = multiply(turn, older);                                                              \
    }
#define ADD_THREE(i) ADD(i) ADD(i + 1) ADD(i + 2)
    ADD_THREE(0);
    ADD_THREE(3);
    ADD_THREE(6);
    ADD_THREE(9);
    ADD_THREE(12);
    return sum * (0.5 / (hull.side * hull.side));
}

mat3x4 compose() {
    return make_single_plane(
        vec4(sum_wave(2 * get_quad_index()), sum_wave(2 * get_quad_index() + 1)));
}
