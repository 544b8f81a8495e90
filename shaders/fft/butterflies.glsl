// One pass of an inverse Cooley-Tukey FFT (Cooley and Tukey 1965), in place on bit-reversed input:
// each invocation takes RADIX evenly spaced items through RADIX_BITS radix-2 stages in registers.
// The stages along rows come first, then those along columns; a pass may hold some of each.
//
// The first two stages make items of four points, which end up side by side in a row. They stay
// together from then on, so that they share one store, and along columns their twiddles too.
//
// Defined by the plan:
//   RADIX_BITS    stages in this pass, up to 4, besides those two
//   ROW_STAGES    how many of them run along rows
//   GROUP_SIZE    invocations in a work group
#include "common/complex.glsl"
#include "common/stores.glsl"
#include "fft/inputs.glsl"

layout(local_size_x = GROUP_SIZE) in;

const int RADIX = 1 << RADIX_BITS;

layout(binding = 0) uniform samplerBuffer source;

// The second view starts RADIX / 2 strides after the first, since one need not hold more than
// 128 MiB.
layout(std430, binding = 0) writeonly buffer Half {
    Octet items[];
}
halves[2];

// Four real parts, and four imaginary ones.
mat2x4 items[RADIX];

// e^(2 pi i turns) of a constant, which the compiler folds.
vec2 root_of_unity(float turns) {
    return vec2(cos(2.0 * PI * turns), sin(2.0 * PI * turns));
}

mat2x4 make_item(vec2 a, vec2 b, vec2 c, vec2 d) {
    return transpose(mat4x2(a, b, c, d));
}

mat2x4 multiply(mat2x4 a, mat2x4 b) {
    return mat2x4(a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]);
}

mat2x4 times_i(mat2x4 a) {
    return mat2x4(-a[1], a[0]);
}

// Within the block that is dispatched.
int get_index_in_block() {
    int id = int(gl_GlobalInvocationID.x);
    return id + ((id + pass.skipped) & (-2 * pass.skipped));
}

int get_invocation() {
    return pass.first_invocation + get_index_in_block();
}

// `base` is the stage's first twiddle, and `skipped` counts the stages along the other axis.
void butterfly(const int pair, const int stage, const int skipped, mat2x4 base) {
    int span = 1 << stage;
    int offset = pair & (span - 1);
    int low = 2 * pair - offset;
    // The second half of a stage's twiddles is the first half times i.
    int period = (2 * span) >> skipped;
    int quarter = max(period / 4, 1);
    int turn = offset >> skipped;
    vec2 root = root_of_unity(float(turn % quarter) / float(period));
    mat2x4 twiddle = multiply(base, make_item(root, root, root, root));
    mat2x4 rotated = multiply(items[low + span], twiddle);
    if (turn >= quarter) rotated = times_i(rotated);
    items[low + span] = items[low] - rotated;
    items[low] += rotated;
}

Octet pack_item(mat2x4 item) {
    return pack_octet(vec4(item[0].x, item[1].x, item[0].y, item[1].y),
                      vec4(item[0].z, item[1].z, item[0].w, item[1].w));
}
