// Every pass but the first.
#include "fft/later_pass.glsl"

void load_pair(const int j) {
    items[2 * j] = load_item(2 * j);
    items[2 * j + 1] = load_item(2 * j + 1);
}

void main() {
    EACH_PAIR(load_pair);
    transform_and_store();
}
