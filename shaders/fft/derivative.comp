// The first pass that has stages along columns, on the spectrum times i n: so it and those after it
// give the field's derivative from row to row.
#include "fft/later_pass.glsl"
#include "fft/order.glsl"

// The bits of n are still reversed. So its lowest come from the invocation, and its highest from
// the item.
const int OWN_BITS = RADIX_BITS - ROW_STAGES;

float low;

void load_derivative(const int j) {
    float high = float(bitfieldExtract(reverse_bits(j >> ROW_STAGES, OWN_BITS), 0, OWN_BITS));
    items[j] = times_i(load_item(j)) *
               (low + high * float(1 << (pass.size_bits - OWN_BITS)) * pass.derivative_scale);
}

void load_pair(const int j) {
    load_derivative(2 * j);
    load_derivative(2 * j + 1);
}

void main() {
    int reversed = get_first_item(get_invocation()) >> (pass.size_bits - 3 + OWN_BITS);
    low = float(reverse_bits(reversed, pass.size_bits) >> OWN_BITS) * pass.derivative_scale;
    EACH_PAIR(load_pair);
    transform_and_store();
}
