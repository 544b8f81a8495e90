// Writes a bit stream from many invocations at once, each at an offset that is known in advance.

// Per work group: as many bytes as the uncompressed chunk. They start as zeros.
layout(std430, binding = 1) coherent buffer Streams {
    uint stream_words[];
};
layout(std430, binding = 1) coherent buffer StreamBlocks {
    uvec4 stream_blocks[];
};

int word_index;
uint pending_bits;
uint pending_count;

void seek_stream(uint bit_offset) {
    word_index = 4 * int(gl_WorkGroupID.x) * band.chunk_blocks + int(bit_offset >> 5);
    pending_bits = 0u;
    pending_count = bit_offset & 31u;
}

// Call it before seeking again. Neighbouring invocations share their first and last words.
void flush_stream() {
    if (pending_bits != 0u) atomicOr(stream_words[word_index], pending_bits);
}

// `count` is from 0 to 32.
void write_bits(uint bits, uint count) {
    pending_bits |= bits << pending_count;
    if (pending_count + count >= 32u) {
        flush_stream();
        ++word_index;
        pending_bits = (bits >> 1) >> (31u - pending_count);
    }
    pending_count = (pending_count + count) & 31u;
}

void write_bits_at(uint bit_offset, uint bits, uint count) {
    seek_stream(bit_offset);
    write_bits(bits, count);
    flush_stream();
}
