#include "bake/zip_encoder.hpp"

#include <Imath/half.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "gl/inputs.hpp"

namespace ocean::glsl {
#include "exr/inputs.glsl"
}

namespace ocean {
namespace {

constexpr int block_bytes = 16;
// Half of the largest storage block that OpenGL 4.5 guarantees.
constexpr std::size_t max_band_words = (64U << 20) / 4;

std::size_t count_chunk_words(const ExrLayout& layout) {
    return layout.count_bytes({0, 0, 0, layout.width, glsl::CHUNK_ROWS}) / 4;
}

std::size_t get_record_stride(const ExrLayout& layout) {
    return glsl::RECORD_WORDS + count_chunk_words(layout);
}

// A run of equal words ends where an invocation's blocks do, so short ranges compress less.
int count_blocks_per_invocation(int chunk_blocks) {
    return std::max((chunk_blocks + glsl::ZIP_GROUP_SIZE - 1) / glsl::ZIP_GROUP_SIZE, 8);
}

std::vector<std::uint32_t> compute_crc_shifts(int chunk_blocks) {
    constexpr std::uint32_t unit_polynomial = 1U << 31;
    std::vector<std::uint32_t> factors;
    for (int count = 1; count <= glsl::ZIP_GROUP_SIZE; ++count) {
        const int blocks_after = chunk_blocks - count * count_blocks_per_invocation(chunk_blocks);
        factors.push_back(
            crc32_combine(unit_polynomial, 0, block_bytes * std::max(blocks_after, 0)));
    }
    return factors;
}

float decode_value(std::uint32_t bits, PixelType type) {
    return type == PixelType::half ? imath_half_to_float(bits >> 16) : std::bit_cast<float>(bits);
}

float decode_sort_key(std::int32_t key, PixelType type) {
    return decode_value(key ^ ((key >> 31) & 0x7FFFFFFF), type);
}

}  // namespace

bool DeviceZipEncoder::supports_layout(const ExrLayout& layout) {
    return layout.compression == Compression::zip && !layout.mipmaps;
}

std::size_t DeviceZipEncoder::count_record_words(const ExrLayout& layout) {
    return layout.height / glsl::CHUNK_ROWS * get_record_stride(layout);
}

void DeviceZipEncoder::reserve_scratch(std::size_t word_count) {
    if (pixels_ && pixels_->size() >= word_count) return;
    pixel_blocks_ = pixels_.emplace(word_count).make_view(GL_RGBA32UI);
    streams_.emplace(word_count);
}

void DeviceZipEncoder::submit(const ExrLayout& layout, std::span<const Channel> channels,
                              const gl::Buffer& records) {
    assert(layout.width % 16 == 0 && layout.height % glsl::CHUNK_ROWS == 0);
    const std::size_t chunk_words = count_chunk_words(layout);
    const std::size_t stride = get_record_stride(layout);
    const int chunk_count = layout.height / glsl::CHUNK_ROWS;
    const int band_chunks = std::min(static_cast<int>(max_band_words / stride), chunk_count);
    reserve_scratch(band_chunks * chunk_words);

    glsl::ZipBand band{};
    band.width = layout.width;
    band.channel_count = static_cast<int>(channels.size());
    band.chunk_blocks = static_cast<int>(4 * chunk_words / block_bytes);
    band.blocks_per_invocation = count_blocks_per_invocation(band.chunk_blocks);
    for (int index = 0; index < probe_count; ++index)
        std::tie(band.probe_columns[index], band.probe_rows[index]) =
            get_probe_texel(layout, index);
    // A file has its channels in alphabetical order, which is "RGB" reversed.
    const auto get_channel = [&](int index) {
        return channels[std::max(band.channel_count - 1 - index, 0)];
    };
    for (int index = 0; index < band.channel_count; ++index) {
        const Channel channel = get_channel(index);
        band.scales[index] = channel.step > 0 ? channel.scale / channel.step : channel.scale;
        band.steps[index] = channel.step;
    }
    std::vector<std::uint32_t>& factors = crc_shifts_[band.chunk_blocks];
    if (factors.empty()) factors = compute_crc_shifts(band.chunk_blocks);
    glsl::CrcShifts shifts{};
    std::memcpy(&shifts.factors[0].x, factors.data(), sizeof shifts);

    const gl::Program& pack =
        programs_.get("exr/pack.comp", {{"IS_HALF", layout.type == PixelType::half ? 1 : 0}});
    const gl::Program& deflate = programs_.get("exr/deflate.comp");
    for (; band.first_chunk < chunk_count; band.first_chunk += band_chunks) {
        const int count = std::min(band_chunks, chunk_count - band.first_chunk);
        records.bind_for_writing(0, band.first_chunk * stride, count * stride);

        for (int index = 0; index < 3; ++index) get_channel(index).plane->bind_for_reading(index);
        pixels_->bind_for_writing(1, 0, count * chunk_words);
        pack.set_uniforms(band);
        pack.dispatch(count * glsl::ZIP_GROUP_SIZE);

        glBindTextureUnit(0, pixel_blocks_.id());
        streams_->bind_for_writing(1, 0, count * chunk_words);
        deflate.set_uniforms(band, shifts);
        deflate.dispatch(count * glsl::ZIP_GROUP_SIZE);
    }
}

EncodedImage DeviceZipEncoder::read_records(const ExrLayout& layout, const gl::Buffer& records) {
    const auto get_record = [&](int row) {
        return reinterpret_cast<const std::int32_t*>(records.data()) +
               row / glsl::CHUNK_ROWS * get_record_stride(layout);
    };
    EncodedImage image{layout};
    for (int row = 0; row < layout.height; row += glsl::CHUNK_ROWS) {
        const std::int32_t* record = get_record(row);
        image.chunks.emplace_back(
            reinterpret_cast<const std::uint8_t*>(record + glsl::RECORD_WORDS),
            record[glsl::RECORD_SIZE]);
        image.append_checksum(record[glsl::RECORD_CRC], 4 * count_chunk_words(layout));
    }
    for (std::size_t channel = layout.channels.size(); channel-- > 0;) {
        std::int32_t low = std::numeric_limits<std::int32_t>::max();
        std::int32_t high = std::numeric_limits<std::int32_t>::min();
        for (int row = 0; row < layout.height; row += glsl::CHUNK_ROWS) {
            low = std::min(low, get_record(row)[glsl::RECORD_MINIMUM + channel]);
            high = std::max(high, get_record(row)[glsl::RECORD_MAXIMUM + channel]);
        }
        EncodedImage::ChannelSummary& summary = image.channels.emplace_back();
        summary.minimum = decode_sort_key(low, layout.type);
        summary.maximum = decode_sort_key(high, layout.type);
        for (int index = 0; index < probe_count; ++index) {
            const std::int32_t* record = get_record(get_probe_texel(layout, index).second);
            summary.probes.at(index) =
                decode_value(record[glsl::RECORD_PROBES + 4 * index + channel], layout.type);
        }
    }
    return image;
}

}  // namespace ocean
