// CRC-32 (RFC 1952, section 8). The CRC of a concatenation is the sum of its parts' CRCs, each
// multiplied by x^(8 n) for the n bytes that follow it, so invocations work independently.

const uint CRC_POLYNOMIAL = 0xEDB88320u;

// Slicing by four bytes (Kounavis and Berry 2005).
shared uint crc_table[4 * 256];

uint multiply_by_x(uint polynomial) {
    return (polynomial >> 1) ^ ((polynomial & 1u) * CRC_POLYNOMIAL);
}

// A barrier must follow.
void fill_crc_table() {
    uint value = gl_LocalInvocationID.x;
    for (uint index = value; index < 4u * 256u && gl_LocalInvocationID.x < 256u; index += 256u) {
        for (int bit = 0; bit < 8; ++bit) value = multiply_by_x(value);
        crc_table[index] = value;
    }
}

uint update_crc(uint state, uint word) {
    state ^= word;
    return crc_table[768u + (state & 255u)] ^ crc_table[512u + ((state >> 8) & 255u)] ^
           crc_table[256u + ((state >> 16) & 255u)] ^ crc_table[state >> 24];
}

uint multiply_polynomials(uint a, uint b) {
    uint product = 0u;
    for (int bit = 31; bit >= 0; --bit) {
        product ^= ((a >> bit) & 1u) * b;
        b = multiply_by_x(b);
    }
    return product;
}
