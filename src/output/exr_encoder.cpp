#include "output/exr_encoder.hpp"

#include <isa-l/crc.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "output/exr_context.hpp"
#include "output/predictors.hpp"

namespace ocean {
namespace {

// Small enough to share out among many threads, large enough to be worth a task.
constexpr std::size_t batch_bytes = 1 << 20;

// PIZ, by the library's own compressor, on a context that writes nothing.
class PizCodec {
public:
    explicit PizCodec(const ExrLayout& layout)
        : tiled_(layout.mipmaps), file_(exr::start_file(layout, nullptr)) {
        exr::check_result(exr_write_header(file_.get()));
    }
    PizCodec(const PizCodec&) = delete;
    PizCodec& operator=(const PizCodec&) = delete;
    ~PizCodec() { exr_encoding_destroy(file_.get(), &pipeline_); }

    // As compress_zip_chunk().
    std::size_t compress(const ExrLayout::Chunk& chunk, std::span<std::uint8_t> pixels,
                         std::uint8_t* out) {
        exr_chunk_info_t info{};
        exr::check_result(tiled_
                              ? exr_write_tile_chunk_info(
                                    file_.get(), 0, chunk.x / ExrLayout::tile_size,
                                    chunk.y / ExrLayout::tile_size, chunk.level, chunk.level, &info)
                              : exr_write_scanline_chunk_info(file_.get(), 0, chunk.y, &info));
        const bool is_first = pipeline_.context == nullptr;
        exr::check_result((is_first ? exr_encoding_initialize : exr_encoding_update)(
            file_.get(), 0, &info, &pipeline_));
        exr::check_result(exr_encoding_choose_default_routines(file_.get(), 0, &pipeline_));
        // With no allocated size, the pipeline takes the buffer as borrowed.
        pipeline_.packed_buffer = pixels.data();
        pipeline_.packed_bytes = pixels.size();
        exr::check_result(pipeline_.compress_fn(&pipeline_));
        if (pipeline_.compressed_bytes >= pixels.size()) return 0;
        std::memcpy(out, pipeline_.compressed_buffer, pipeline_.compressed_bytes);
        return pipeline_.compressed_bytes;
    }

private:
    bool tiled_;
    exr::Context file_;
    exr_encode_pipeline_t pipeline_{};
};

// Where a level starts among the levels below the first.
std::size_t get_mipmap_offset(std::size_t size, int level) {
    const std::size_t above = size >> (level - 1);
    return (size * size - above * above) / 3;
}

}  // namespace

EncodedImage ExrEncoder::encode(const ExrLayout& layout, const Image& image, int threads) {
    assert(image.width == layout.width && image.height == layout.height);
    assert(image.channels.size() == layout.channels.size());
    layout_ = layout;
    channels_ = image.channels;
    chunks_ = layout.list_chunks();
    chunk_sizes_.assign(chunks_.size(), 0);
    batches_.clear();
    std::size_t offset = 0;
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
        if (batches_.empty() || batches_.back().pixel_bytes >= batch_bytes) {
            batches_.push_back({i, i, offset, 0, 0, std::vector<ValueRange>(channels_.size())});
        }
        batches_.back().end_chunk = i + 1;
        batches_.back().pixel_bytes += layout.count_bytes(chunks_[i]);
        offset += layout.count_bytes(chunks_[i]);
    }
    if (offset > capacity_) {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        encoded_ = std::make_unique_for_overwrite<std::uint8_t[]>(offset);
        capacity_ = offset;
    }
    if (layout.mipmaps) make_mipmaps();
    for_each_parallel(threads, batches_.size(), [&](std::size_t i) { encode_batch(batches_[i]); });
    return collect_batches();
}

// Each texel is the mean of the four under it. That never reaches across an edge, so every level
// tiles as the first does.
void ExrEncoder::make_mipmaps() {
    mipmaps_.resize(std::max(mipmaps_.size(), channels_.size()));
    const auto size = static_cast<std::size_t>(layout_.width);
    for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
        mipmaps_[channel].resize(size * size / 3);
        float* out = mipmaps_[channel].data();
        for (int level = 1; (size >> level) > 0; ++level) {
            for (int y = 0; y < layout_.width >> level; ++y) {
                const float* upper = get_row(channel, level - 1, 2 * y);
                const float* lower = get_row(channel, level - 1, 2 * y + 1);
                for (std::size_t x = 0; x < size >> level; ++x) {
                    *out++ =
                        ((upper[2 * x] + upper[2 * x + 1]) + (lower[2 * x] + lower[2 * x + 1])) / 4;
                }
            }
        }
    }
}

const float* ExrEncoder::get_row(std::size_t channel, int level, int y) const {
    const auto size = static_cast<std::size_t>(layout_.width);
    const float* start =
        level == 0 ? channels_[channel].values : &mipmaps_[channel][get_mipmap_offset(size, level)];
    return start + y * (size >> level);
}

// Row by row, and within a row by channel in alphabetical order, which is "RGB" backwards.
void ExrEncoder::pack_chunk(const ExrLayout::Chunk& chunk, Batch& batch,
                            std::uint8_t* pixels) const {
    const Precision precision = layout_.get_precision();
    thread_local std::vector<float> rounded;
    rounded.resize(chunk.width);
    for (int y = chunk.y; y < chunk.y + chunk.height; ++y) {
        for (std::size_t channel = channels_.size(); channel-- > 0;) {
            const std::span values(get_row(channel, chunk.level, y) + chunk.x, chunk.width);
            batch.extremes[channel].add(values);
            const Image::Channel& source = channels_[channel];
            if (source.step > 0) {
                round_values(values, source.scale, source.step, rounded.data());
                pack_values(rounded, 1, precision, pixels);
            } else {
                pack_values(values, source.scale, precision, pixels);
            }
            pixels += values.size() * get_value_size(precision);
        }
    }
}

void ExrEncoder::encode_batch(Batch& batch) {
    const Compression compression = layout_.compression;
    std::optional<PizCodec> codec;
    if (compression == Compression::piz) codec.emplace(layout_);

    Deflater deflater;
    thread_local std::vector<std::uint8_t> pixels;
    std::uint8_t* out = &encoded_[batch.offset];
    for (std::size_t i = batch.first_chunk; i < batch.end_chunk; ++i) {
        pixels.resize(layout_.count_bytes(chunks_[i]));
        pack_chunk(chunks_[i], batch, pixels.data());
        batch.checksum = crc32_gzip_refl(batch.checksum, pixels.data(), pixels.size());
        std::size_t size = 0;
        if (codec) {
            size = codec->compress(chunks_[i], pixels, out);
        } else if (compression == Compression::pxr24) {
            size = compress_pxr24_chunk(deflater, pixels, chunks_[i].width,
                                        get_value_size(layout_.get_precision()), out);
        } else if (compression != Compression::none) {
            size = compress_zip_chunk(deflater, pixels, out);
        }
        if (size == 0) size = std::ranges::copy(pixels, out).out - out;
        chunk_sizes_[i] = size;
        out += size;
    }
}

// The value that a reader gets for `value` in this channel.
float ExrEncoder::quantize_value(std::size_t channel, float value) const {
    const Image::Channel& source = channels_[channel];
    if (source.step > 0) round_values({&value, 1}, source.scale, source.step, &value);
    return quantize(value, source.step > 0 ? 1 : source.scale, layout_.get_precision());
}

EncodedImage ExrEncoder::collect_batches() const {
    EncodedImage image{layout_};
    std::vector<ValueRange> extremes(channels_.size());
    for (const Batch& batch : batches_) {
        const std::uint8_t* data = &encoded_[batch.offset];
        for (std::size_t i = batch.first_chunk; i < batch.end_chunk; data += chunk_sizes_[i++])
            image.chunks.emplace_back(data, chunk_sizes_[i]);
        image.append_checksum(batch.checksum, batch.pixel_bytes);
        for (std::size_t channel = 0; channel < channels_.size(); ++channel)
            extremes[channel].add(batch.extremes[channel]);
    }
    for (std::size_t channel = 0; channel < channels_.size(); ++channel) {
        EncodedImage::ChannelSummary& summary = image.channels.emplace_back();
        // Rounding to 24 bits could turn a NaN into a number.
        const auto quantize = [&](float x) {
            return std::isnan(x) ? x : quantize_value(channel, x);
        };
        summary.minimum = quantize(extremes[channel].get_minimum());
        summary.maximum = quantize(extremes[channel].get_maximum());
        if (channels_[channel].scale < 0) std::swap(summary.minimum, summary.maximum);
        for (int probe = 0; probe < probe_count; ++probe) {
            const auto [column, y] = get_probe_texel(layout_, probe);
            summary.probes.at(probe) = quantize(get_row(channel, 0, y)[column]);
        }
    }
    return image;
}

}  // namespace ocean
