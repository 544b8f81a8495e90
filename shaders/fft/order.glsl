// The order in which the FFT wants a spectrum. A real N x N field has a Hermitian spectrum, so only
// F(m, n) for 0 <= m < N/2 is stored: row by row, with the bits of both m and n reversed. The
// Nyquist row and column are taken to be zero.
#ifndef ORDER_GLSL
#define ORDER_GLSL

int reverse_bits(int value, int bits) {
    return int(bitfieldReverse(uint(value)) >> (32 - bits));
}

// The (m, n) at a position in that order, with -N/2 <= n < N/2.
ivec2 get_wave_index(int position, int size_bits) {
    int reversed = reverse_bits(position, 2 * size_bits - 1);
    return ivec2(reversed >> size_bits, bitfieldExtract(reversed, 0, size_bits));
}

// Both m and n wrap around.
int get_storage_index(ivec2 index, int size_bits) {
    return reverse_bits(bitfieldInsert(index.x << size_bits, index.y, 0, size_bits),
                        2 * size_bits - 1);
}

#endif
