// The passes after the first, which read and write the same indices.
#include "fft/butterflies.glsl"

// Compilers would not unroll loops with such large bodies, and `items` must stay in registers.
#define TWO(f, n) f(n), f(n + 1)
#define FOUR(f, n) TWO(f, n), TWO(f, n + 2)
#if RADIX_BITS == 3
#define EACH_PAIR(f) FOUR(f, 0)
#else
#define EACH_PAIR(f) FOUR(f, 0), FOUR(f, 4)
#endif

// Where an invocation's first item is.
int get_first_item(int invocation) {
    return invocation + (invocation & -pass.stride) * (RADIX - 1);
}

mat2x4 load_item(const int j) {
    int texel = 2 * (get_first_item(get_invocation()) + j * pass.stride);
    vec4 first = texelFetch(source, texel);
    vec4 second = texelFetch(source, texel + 1);
    return make_item(first.xy, first.zw, second.xy, second.zw);
}

// `earlier` is the first stage's twiddle for each point of an item, in turns.
void run_stage(const int stage, vec4 first_turns) {
    bool new_axis = ROW_STAGES > 0 && stage >= ROW_STAGES;
    vec4 turns = new_axis ? vec4(0.0) : first_turns / float(1 << stage);
    mat2x4 base = make_item(phasor(turns.x), phasor(turns.y), phasor(turns.z), phasor(turns.w));
#define BUTTERFLY(pair) butterfly(pair, stage, new_axis ? ROW_STAGES : 0, base)
    EACH_PAIR(BUTTERFLY);
}

void store_pair(const int r) {
    int index = get_first_item(get_index_in_block()) + r * pass.stride;
    halves[0].items[index] = pack_item(items[r]);
    halves[1].items[index] = pack_item(items[RADIX / 2 + r]);
}

void transform_and_store() {
    vec4 first_turns = vec4((get_invocation() & (pass.stride - 1)) >> pass.twiddle_shift);
    if (ROW_STAGES > 0) first_turns = 4.0 * first_turns + vec4(0.0, 1.0, 2.0, 3.0);
    first_turns *= pass.twiddle_turns;
    run_stage(0, first_turns);
    run_stage(1, first_turns);
    run_stage(2, first_turns);
#if RADIX_BITS > 3
    run_stage(3, first_turns);
#endif
    EACH_PAIR(store_pair);
}
