// Compresses one EXR chunk per work group into a zlib stream (RFC 1950 and 1951).
//
// EXR's ZIP predictor splits a chunk into two parts, its even bytes and its odd bytes, and takes
// differences. Each part becomes a dynamic Huffman block, or stored blocks if it is noise. The only
// matches are runs of one 32-bit word, which need no search.
#include "exr/records.glsl"

#include "exr/bit_stream.glsl"
#include "exr/crc.glsl"
#include "exr/huffman.glsl"

layout(binding = 0) uniform usamplerBuffer pixel_blocks;

const uint END_OF_BLOCK = 256u;
const uint ADLER_MODULUS = 65521u;
const int MAX_RUN_WORDS = 64;
// Of a dynamic block: up to the code lengths, and those of all symbols and four distances.
const uint PREAMBLE_BITS = 17u + 19u * 3u;
const uint HEADER_BITS = PREAMBLE_BITS + 4u * uint(SYMBOL_COUNT + 4);
// A stored block holds a part's 8 bytes of this many pixel blocks.
const int STORED_BLOCK_LENGTH = 4096;

// What a scan does with each token.
const int COUNT = 0;
const int MEASURE = 1;
const int WRITE = 2;

shared uint bit_offsets[ZIP_GROUP_SIZE];
shared uint chunk_crc;
shared uint adler_sums[2];

// This invocation's pixel blocks.
int first_block;
int end_block;
uint measured_bits;

uvec4 load_block(int block) {
    return texelFetch(pixel_blocks, int(gl_WorkGroupID.x) * band.chunk_blocks + block);
}

// The block's even bytes for part 0, and its odd bytes for part 1.
uvec2 load_part(int part, int block) {
    uvec4 bytes = (load_block(block) >> (8 * part)) & 0x00FF00FFu;
    bytes = (bytes | (bytes >> 8)) & 0xFFFFu;
    return bytes.xz | (bytes.yw << 16);
}

// Each byte minus the one before it, plus 128, with no borrow between bytes.
uint predict_word(uint word, uint previous_word) {
    uint previous = (word << 8) | (previous_word >> 24);
    return ((word | 0x80808080u) - (previous & 0x7F7F7F7Fu)) ^ ((word ^ previous) & 0x80808080u);
}

// The eight bytes that precede this invocation's, before prediction.
uvec2 load_history(int part) {
    if (first_block > 0) return load_part(part, first_block - 1);
    return part == 0 ? uvec2(0x80808080u) : load_part(0, band.chunk_blocks - 1);
}

uvec2 load_predicted(int part, int block, inout uint previous_word) {
    uvec2 words = load_part(part, block);
    uvec2 predicted = uvec2(predict_word(words.x, previous_word), predict_word(words.y, words.x));
    previous_word = words.y;
    return predicted;
}

void emit_symbol(const int action, uint symbol, uint extra_bits, uint extra_count) {
    if (action == COUNT) {
        atomicAdd(symbol_counts[symbol], 1u);
        return;
    }
    uint code = symbol_codes[symbol];
    uint count = code >> 16;
    if (action == MEASURE) measured_bits += count + extra_count;
    if (action == WRITE) write_bits((code & 0xFFFFu) | (extra_bits << count), count + extra_count);
}

void emit_literals(const int action, uint word) {
    for (int i = 0; i < 4; ++i) emit_symbol(action, bitfieldExtract(word, 8 * i, 8), 0u, 0u);
}

// `repeats` further copies of the last word. One copy is cheaper as literals.
void emit_run(const int action, uint word, int repeats) {
    if (repeats == 1) emit_literals(action, word);
    if (repeats < 2) return;
    uint excess = uint(4 * repeats - 3);
    uint extra_count = uint(findMSB(excess) - 2);
    // The extra bits of the length are followed by the one-bit code of distance 4.
    emit_symbol(action, 257u + 4u * extra_count + (excess >> extra_count),
                (excess & ((1u << extra_count) - 1u)) | (1u << extra_count), extra_count + 1u);
}

void scan_tokens(const int action, int part) {
    if (first_block == end_block) return;
    uvec2 history = load_history(part);
    uint last_word = predict_word(history.y, history.x);
    bool can_match = part > 0 || first_block > 0;
    int repeats = 0;
    for (int block = first_block; block < end_block; ++block) {
        uvec2 words = load_predicted(part, block, history.y);
        for (int i = 0; i < 2; ++i) {
            bool is_repeat = can_match && words[i] == last_word;
            if (!is_repeat || repeats == MAX_RUN_WORDS) {
                emit_run(action, last_word, repeats);
                repeats = 0;
            }
            if (!is_repeat) emit_literals(action, words[i]);
            repeats += int(is_repeat);
            last_word = words[i];
            can_match = true;
        }
    }
    emit_run(action, last_word, repeats);
    if (end_block == band.chunk_blocks) emit_symbol(action, END_OF_BLOCK, 0u, 0u);
}

// Hillis and Steele 1986: the inclusive prefix sums of measured_bits, in bit_offsets.
void sum_measured_bits() {
    uint invocation = gl_LocalInvocationID.x;
    uint sum = measured_bits;
    for (uint stride = 1u; stride < uint(ZIP_GROUP_SIZE); stride *= 2u) {
        bit_offsets[invocation] = sum;
        barrier();
        if (invocation >= stride) sum += bit_offsets[invocation - stride];
        barrier();
    }
    bit_offsets[invocation] = sum;
    barrier();
}

// Code lengths are written with a flat code of four bits.
void write_dynamic_header(uint start_bit) {
    int symbol = int(gl_LocalInvocationID.x);
    if (symbol < SYMBOL_COUNT + 4) {
        // Distances 3 and 4 have one bit each, which makes their code complete.
        uint code_length =
            symbol < SYMBOL_COUNT ? code_lengths[symbol] : uint(symbol - SYMBOL_COUNT) / 2u;
        write_bits_at(start_bit + PREAMBLE_BITS + 4u * uint(symbol),
                      bitfieldReverse(code_length) >> 28, 4u);
    }
    if (symbol > 0) return;
    seek_stream(start_bit);
    // BFINAL, BTYPE, HLIT, HDIST and HCLEN; then the three repeat codes, which are unused.
    write_bits((2u << 1) | (uint(SYMBOL_COUNT - 257) << 3) | (3u << 8) | (15u << 13), 17u);
    write_bits(0u, 9u);
    for (int i = 0; i < 16; ++i) write_bits(4u, 3u);
    flush_stream();
}

// The size of the stored blocks that hold a part's first `block_count` pixel blocks.
uint count_stored_bytes(int block_count) {
    return uint(8 * block_count +
                5 * ((block_count + STORED_BLOCK_LENGTH - 1) / STORED_BLOCK_LENGTH));
}

void write_stored_blocks(int part, uint start_byte) {
    uint previous_word = load_history(part).y;
    seek_stream(8u * (start_byte + count_stored_bytes(first_block)));
    for (int block = first_block; block < end_block; ++block) {
        if (block % STORED_BLOCK_LENGTH == 0) {
            uint byte_count = 8u * uint(min(band.chunk_blocks - block, STORED_BLOCK_LENGTH));
            write_bits(0u, 8u);
            write_bits(byte_count | (~byte_count << 16), 32u);
        }
        uvec2 words = load_predicted(part, block, previous_word);
        write_bits(words.x, 32u);
        write_bits(words.y, 32u);
    }
    flush_stream();
}

// Whether the counted tokens have over 7.4 bits of collision entropy, as in src/output/deflate.cpp.
bool is_noise() {
    uint collisions = 0u;
    uint total = 0u;
    for (int symbol = 0; symbol < 256; ++symbol) {
        uint frequency = (symbol_counts[symbol] << 12) / uint(8 * band.chunk_blocks);
        collisions += frequency * frequency;
        total += symbol_counts[symbol];
    }
    return collisions < 3u * (1u << 24) / 512u && total > uint(31 * band.chunk_blocks / 4);
}

// Appends a part at `start_byte` and returns the byte at which it ends. A part that would pass
// `end_limit` is not written.
uint write_part(int part, uint start_byte, uint end_limit) {
    uint invocation = gl_LocalInvocationID.x;
    barrier();
    if (invocation < uint(SYMBOL_COUNT)) symbol_counts[invocation] = 0u;
    barrier();
    scan_tokens(COUNT, part);
    barrier();

    uint stored_end = start_byte + count_stored_bytes(band.chunk_blocks);
    if (!is_noise()) {
        build_huffman_code();
        measured_bits = 0u;
        scan_tokens(MEASURE, part);
        sum_measured_bits();
        uint data_start = 8u * start_byte + HEADER_BITS;
        // An empty stored block aligns the stream to a byte.
        uint end_byte = (data_start + bit_offsets[ZIP_GROUP_SIZE - 1] + 3u + 7u) / 8u + 4u;
        if (end_byte < stored_end) {
            if (end_byte > end_limit) return end_byte;
            write_dynamic_header(8u * start_byte);
            seek_stream(data_start + bit_offsets[invocation] - measured_bits);
            scan_tokens(WRITE, part);
            flush_stream();
            if (invocation == 0u) write_bits_at(8u * (end_byte - 2u), 0xFFFFu, 16u);
            return end_byte;
        }
    }
    if (stored_end <= end_limit) write_stored_blocks(part, start_byte);
    return stored_end;
}

// Adds this invocation's terms to the CRC-32 of the pixels and the Adler-32 of the predicted bytes.
void add_checksums() {
    uint state = ~0u;
    for (int block = first_block; block < end_block; ++block) {
        uvec4 words = load_block(block);
        for (int i = 0; i < 4; ++i) state = update_crc(state, words[i]);
    }
    uint invocation = gl_LocalInvocationID.x;
    atomicXor(chunk_crc,
              multiply_polynomials(~state, crc_shifts.factors[invocation / 4u][invocation % 4u]));

    for (int part = 0; part < 2; ++part) {
        uint previous_word = load_history(part).y;
        uvec2 sums = uvec2(0u);
        for (int block = first_block; block < end_block; ++block) {
            uvec2 words = load_predicted(part, block, previous_word);
            for (int i = 0; i < 8; ++i) {
                sums.x += bitfieldExtract(words[i / 4], 8 * (i % 4), 8);
                sums.y += sums.x;
            }
        }
        sums %= ADLER_MODULUS;
        uint bytes_after = uint(8 * ((2 - part) * band.chunk_blocks - end_block)) % ADLER_MODULUS;
        atomicAdd(adler_sums[0], sums.x);
        atomicAdd(adler_sums[1], (sums.y + sums.x * bytes_after) % ADLER_MODULUS);
    }
}

// The empty final block, and the Adler-32 with its most significant byte first.
void write_trailer(uint start_byte, uint chunk_bytes) {
    uvec2 sums = uvec2(adler_sums[1] + chunk_bytes, adler_sums[0] + 1u) % ADLER_MODULUS;
    sums = (sums >> 8) | ((sums & 255u) << 8);
    seek_stream(8u * start_byte);
    write_bits(3u, 16u);
    write_bits(sums.x | (sums.y << 16), 32u);
    flush_stream();
}

void main() {
    const uint HEADER_BYTES = 2u;
    const uint TRAILER_BYTES = 6u;
    int invocation = int(gl_LocalInvocationID.x);
    int stream_start = int(gl_WorkGroupID.x) * band.chunk_blocks;
    uint chunk_bytes = 16u * uint(band.chunk_blocks);
    first_block = min(invocation * band.blocks_per_invocation, band.chunk_blocks);
    end_block = min(first_block + band.blocks_per_invocation, band.chunk_blocks);

    for (int block = invocation; block < band.chunk_blocks; block += ZIP_GROUP_SIZE)
        stream_blocks[stream_start + block] = uvec4(block == 0 ? 0x0178u : 0u, 0u, 0u, 0u);
    if (invocation == 0) chunk_crc = adler_sums[0] = adler_sums[1] = 0u;
    fill_crc_table();
    memoryBarrierBuffer();
    barrier();
    add_checksums();

    // EXR stores a chunk uncompressed unless compression makes it smaller.
    uint end_limit = chunk_bytes - TRAILER_BYTES - 1u;
    uint end_byte = HEADER_BYTES;
    for (int part = 0; part < 2; ++part) end_byte = write_part(part, end_byte, end_limit);
    bool is_compressed = end_byte <= end_limit;
    uint size = is_compressed ? end_byte + TRAILER_BYTES : chunk_bytes;
    if (invocation == 0) {
        if (is_compressed) write_trailer(end_byte, chunk_bytes);
        record_words[get_record_start() + RECORD_SIZE] = size;
        record_words[get_record_start() + RECORD_CRC] = chunk_crc;
    }
    memoryBarrierBuffer();
    barrier();

    // Only these bytes cross the bus, in coalesced writes.
    int data_start = (get_record_start() + RECORD_WORDS) / 4;
    for (int block = invocation; 16u * uint(block) < size; block += ZIP_GROUP_SIZE) {
        record_blocks[data_start + block] =
            is_compressed ? stream_blocks[stream_start + block] : load_block(block);
    }
}
