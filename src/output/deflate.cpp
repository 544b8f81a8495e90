// Differences between neighbouring pixels of a sea hardly ever repeat as strings, so the search for
// matches, where deflate spends its time, gains nothing on most parts. ISA-L builds the Huffman
// codes for those, and does all the work on the parts that do have long runs.
#include "output/deflate.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "output/vectorised.hpp"

namespace ocean {
namespace {

using Bytes = std::span<std::uint8_t>;

struct Sample {
    std::array<std::uint32_t, 256> counts{};
    std::size_t size = 0;
    std::size_t collision_count = 0;

    explicit Sample(Bytes bytes) {
        constexpr std::size_t sample_size = 1024;
        for (std::size_t i = 0; i < bytes.size(); i += (bytes.size() / sample_size) | 1, ++size) {
            collision_count += counts[bytes[i]]++;
        }
    }

    // The chance that two of its bytes are equal, which for noise is 1 / 256.
    double get_collision_probability() const {
        return 2.0 * static_cast<double>(collision_count) / static_cast<double>(size * size - size);
    }
    // An entropy above 7.4 bits leaves a few percent to gain.
    bool is_noise() const { return get_collision_probability() < 1.5 / 256; }
    // No Huffman code is shorter than a bit, which is too long for a byte that is nearly always the
    // same.
    bool has_runs() const { return get_collision_probability() > 0.8; }
};

// Each of these appends blocks that end on a whole byte, and returns their end, or null if they
// pass `end`.
std::uint8_t* append_stored(Bytes bytes, std::uint8_t* out, const std::uint8_t* end) {
    while (!bytes.empty()) {
        const auto size = static_cast<std::uint16_t>(std::min<std::size_t>(bytes.size(), 0xFFFF));
        if (end - out < size + 5) return nullptr;
        const std::array<std::uint16_t, 2> length{size, static_cast<std::uint16_t>(~size)};
        *out = 0;
        std::memcpy(out + 1, length.data(), 4);
        out = std::copy_n(bytes.data(), size, out + 5);
        bytes = bytes.subspan(size);
    }
    return out;
}

// When ISA-L 2.30 starts with no history, it hashes the stream's address in place of the third
// byte, and its output then varies from run to run. So the first byte is stored, and is the
// history. Runs are nearly as short in deflate's fixed code, and making a code is half of the work.
std::uint8_t* append_matched(Bytes bytes, bool in_fixed_code, std::uint8_t* out,
                             const std::uint8_t* end) {
    out = append_stored(bytes.first(1), out, end);
    if (out == nullptr) return nullptr;
    thread_local std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
    isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = in_fixed_code ? 0 : 1;
    isal_deflate_set_hufftables(&stream, nullptr, IGZIP_HUFFTABLE_STATIC);
    stream.level_buf = workspace.data();
    stream.level_buf_size = workspace.size();
    isal_deflate_set_dict(&stream, bytes.data(), 1);
    stream.next_in = bytes.data() + 1;
    stream.avail_in = bytes.size() - 1;
    stream.next_out = out;
    stream.avail_out = end - out;
    stream.flush = FULL_FLUSH;
    // It stops short only where the room runs out.
    return isal_deflate(&stream) == COMP_OK && stream.avail_out > 0 ? stream.next_out : nullptr;
}

OCEAN_VECTORISED std::uint8_t* append_literals(Bytes bytes, const isal_hufftables& codes,
                                               std::uint8_t* out, const std::uint8_t* end) {
    // Bits go out eight bytes at a time. This is room for a group of codes, or for the block's end.
    constexpr std::ptrdiff_t slack = 32;
    if (end - out < codes.deflate_hdr_count + slack) return nullptr;
    std::copy_n(codes.deflate_hdr, codes.deflate_hdr_count, out);
    // ISA-L marks its header as that of a stream's last block.
    *out &= ~1;
    out += codes.deflate_hdr_count;
    unsigned count = codes.deflate_hdr_extra_bits;
    std::uint64_t bits = codes.deflate_hdr[codes.deflate_hdr_count] & ((1U << count) - 1);
    const auto put = [&](unsigned symbol) {
        bits |= std::uint64_t{codes.lit_table[symbol]} << count;
        count += codes.lit_table_sizes[symbol];
    };
    const auto flush = [&] {
        std::memcpy(out, &bits, 8);
        out += count / 8;
        bits >>= count & ~7U;
        count &= 7;
    };

    const auto put_and_flush = [&](Bytes symbols) {
        for (const std::uint8_t symbol : symbols) {
            put(symbol);
            flush();
        }
    };

    // So many codes nearly always fit beside the seven bits that a flush can leave.
    constexpr std::size_t group = 6;
    for (; bytes.size() >= group; bytes = bytes.subspan(group)) {
        std::uint64_t word = 0;
        unsigned length = 0;
        for (const std::uint8_t symbol : bytes.first<group>()) {
            word |= std::uint64_t{codes.lit_table[symbol]} << length % 64;
            length += codes.lit_table_sizes[symbol];
        }
        if (length > 56) [[unlikely]] {
            put_and_flush(bytes.first(group));
        } else {
            bits |= word << count;
            count += length;
            flush();
        }
        if (end - out < slack) return nullptr;
    }
    put_and_flush(bytes);
    constexpr unsigned end_of_block = 256;
    put(end_of_block);
    flush();
    // An empty stored block brings the stream to a whole byte.
    count = (count + 3 + 7) & ~7U;
    bits |= std::uint64_t{0xFFFF0000} << count;
    count += 32;
    flush();
    return out;
}

isal_hufftables make_huffman_codes(const Sample& sample) {
    // Bytes that the sample missed still get a code, as rare ones.
    constexpr std::uint64_t weight = 256;
    isal_huff_histogram histogram{};
    std::ranges::transform(sample.counts, histogram.lit_len_histogram,
                           [](std::uint64_t n) { return n * weight + 1; });
    isal_hufftables codes;
    isal_create_hufftables(&codes, &histogram);
    return codes;
}

}  // namespace

std::size_t Deflater::compress(Bytes bytes, Order order, Bytes out) {
    // Each block repeats its code, which would outweigh a short part.
    constexpr std::size_t min_coded_size = 2048;
    constexpr std::array<std::uint8_t, 2> header{0x78, 0x01};
    constexpr std::array<std::uint8_t, 2> empty_last_block{0x03, 0x00};
    if (out.size() < 64) return 0;

    const std::size_t parts = order == Order::halves ? 2 : 1;
    const std::size_t size = bytes.size() / parts;
    std::vector<Sample> samples;
    for (std::size_t i = 0; i < parts; ++i) samples.emplace_back(bytes.subspan(i * size, size));
    if (std::ranges::all_of(samples, &Sample::is_noise)) return 0;

    std::uint8_t* next = std::ranges::copy(header, out.data()).out;
    const std::uint8_t* end = out.data() + out.size() - empty_last_block.size() - 4;
    for (std::size_t i = 0; i < parts; ++i) {
        const Bytes part = bytes.subspan(i * size, size);
        if (samples[i].is_noise()) {
            next = append_stored(part, next, end);
        } else if (order == Order::halves && samples[i].has_runs()) {
            next = append_matched(part, /*in_fixed_code=*/true, next, end);
        } else if (order == Order::mixed || size < min_coded_size) {
            next = append_matched(part, /*in_fixed_code=*/false, next, end);
        } else {
            if (!codes_.contains(i)) codes_[i] = make_huffman_codes(samples[i]);
            next = append_literals(part, codes_[i], next, end);
        }
        if (next == nullptr) return 0;
    }
    next = std::ranges::copy(empty_last_block, next).out;
    const std::uint32_t adler = __builtin_bswap32(isal_adler32(1, bytes.data(), bytes.size()));
    std::memcpy(next, &adler, 4);
    return next + 4 - out.data();
}

}  // namespace ocean
