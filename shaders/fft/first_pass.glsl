// The first pass. It reads a spectrum as fft/order.glsl lays it out, and has the including shader
// filter each value, so that many fields come from one stored spectrum.
//
// The real N x N field f is transformed as the complex N/2 x N field
//   z(x, y) = f(2x, y) + i f(2x + 1, y),
// whose memory is f itself. With w = e^(2 pi i m / N), its spectrum is
//   Z(m, n) = (F(m, n) + F(m - N/2, n)) + i w (F(m, n) - F(m - N/2, n)),
// and F(m - N/2, n) is the conjugate of the stored F(N/2 - m, -n).
#include "fft/butterflies.glsl"
#include "fft/order.glsl"

// The field's value at (m, n), from the stored one. It must keep the spectrum Hermitian.
vec2 filter_value(vec2 index, vec2 value);

// The first point's index, and its w.
ivec2 first;
vec2 first_w;

// This pass always makes two items.
const int POINT_BITS = 3;
const int POINTS = 1 << POINT_BITS;
vec2 points[POINTS];

void fold_point(const int j, vec2 stored, vec2 mirrored) {
    float step = float(reverse_bits(j, POINT_BITS)) / float(2 * POINTS);
    float size = float(1 << pass.size_bits);
    vec2 index = vec2(first) + vec2(step * size, 0.0);
    vec2 low = filter_value(index, stored);
    vec2 high = filter_value(index - vec2(0.5 * size, 0.0), conjugate(mirrored));
    points[j] = low + high + times_i(multiply(multiply(first_w, root_of_unity(step)), low - high));
}

// A texel holds the points m and m + N/4. Their mirror images share a texel too, the other way
// round, and those texels run backwards, except in the invocation that holds m = 0.
void load_texel(const int t, int mirror_block) {
    int wrapped = reverse_bits(-reverse_bits(t, POINT_BITS - 1), POINT_BITS - 1);
    vec4 stored = texelFetch(source, get_invocation() * (POINTS / 2) + t);
    vec4 mirrored =
        texelFetch(source, mirror_block + (first.x == 0 ? wrapped : POINTS / 2 - 1 - t));
    if (t == 0 && first.x == 0) mirrored = vec4(mirrored.zw, 0.0, 0.0);
    fold_point(2 * t, stored.xy, mirrored.zw);
    fold_point(2 * t + 1, stored.zw, mirrored.xy);
}

mat2x4 run_first_stages(vec2 a, vec2 b, vec2 c, vec2 d) {
    vec2 rotated = times_i(c - d);
    return make_item((a + b) + (c + d), (a - b) + rotated, (a + b) - (c + d), (a - b) - rotated);
}

void main() {
    first = get_wave_index(get_invocation() * POINTS, pass.size_bits);
    first_w = phasor(float(first.x) / float(1 << pass.size_bits));
    int block = (get_storage_index(-first, pass.size_bits) & -POINTS) / 2;
    load_texel(0, block);
    load_texel(1, block);
    load_texel(2, block);
    load_texel(3, block);
    items[0] = run_first_stages(points[0], points[1], points[2], points[3]);
    items[1] = run_first_stages(points[4], points[5], points[6], points[7]);
    vec2 eighth = root_of_unity(0.125);
    butterfly(0, 0, 0, make_item(vec2(1.0, 0.0), eighth, vec2(0.0, 1.0), times_i(eighth)));
    halves[0].items[2 * get_index_in_block()] = pack_item(items[0]);
    halves[0].items[2 * get_index_in_block() + 1] = pack_item(items[1]);
}
