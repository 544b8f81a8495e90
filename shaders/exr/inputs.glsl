#ifndef EXR_INPUTS_GLSL
#define EXR_INPUTS_GLSL

const int CHUNK_ROWS = 16;
const int ZIP_GROUP_SIZE = 512;

// Each chunk has a record in the output buffer: RECORD_WORDS 32-bit words, then the chunk's bytes.
// Values are stored bits; a half is in the upper 16. Channels are in the file's order.
const int RECORD_SIZE = 0;     // The chunk's length in bytes.
const int RECORD_CRC = 1;      // CRC-32 of the uncompressed pixels.
const int RECORD_MINIMUM = 4;  // Per channel, as an integer that sorts like the value.
const int RECORD_MAXIMUM = 8;
const int RECORD_PROBES = 12;  // Four words per probe, set by the chunk that contains the probe.
const int RECORD_WORDS = 64;

// One dispatch encodes consecutive chunks, one per work group.
struct ZipBand {
    vec4 scales;  // Per channel: the factor applied to each value.
    vec4 steps;   // If not 0, the scaled value is rounded to an integer and multiplied by this.
    ivec4 probe_columns;
    ivec4 probe_rows;
    int width;
    int channel_count;
    int first_chunk;
    int chunk_blocks;           // The uncompressed size of a chunk, in blocks of 16 bytes.
    int blocks_per_invocation;  // deflate.comp gives each invocation this many consecutive blocks.
};
UNIFORMS(ZipBand, band, 0)

// Per invocation: x^(8 n) modulo the CRC polynomial, for the n bytes that follow its blocks.
struct CrcShifts {
    uvec4 factors[ZIP_GROUP_SIZE / 4];
};
UNIFORMS(CrcShifts, crc_shifts, 1)

#endif
