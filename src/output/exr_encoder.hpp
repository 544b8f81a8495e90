// Encodes pixels as EXR chunks on the CPU. Batches of chunks are independent, so the bytes do not
// depend on the thread count.
#pragma once

#include <memory>
#include <vector>

#include "output/exr_file.hpp"
#include "output/image.hpp"

namespace ocean {

/// Reusable: it keeps its buffers from one image to the next.
class ExrEncoder {
public:
    /// `image` has the layout's size and channels. The result points into this encoder's buffer,
    /// and is valid until the next call.
    EncodedImage encode(const ExrLayout& layout, const Image& image, int threads = 1);

private:
    struct Batch {
        std::size_t first_chunk;
        std::size_t end_chunk;
        std::size_t offset;  ///< In `encoded_`.
        std::size_t pixel_bytes = 0;
        std::uint32_t checksum = 0;
        std::vector<ValueRange> extremes;
    };

    void encode_batch(Batch& batch);
    void make_mipmaps();
    const float* get_row(std::size_t channel, int level, int y) const;
    void pack_chunk(const ExrLayout::Chunk& chunk, Batch& batch, std::uint8_t* pixels) const;
    float quantize_value(std::size_t channel, float value) const;
    EncodedImage collect_batches() const;

    ExrLayout layout_;
    std::vector<Image::Channel> channels_;
    std::vector<ExrLayout::Chunk> chunks_;
    std::vector<Batch> batches_;
    std::vector<std::size_t> chunk_sizes_;
    std::vector<std::vector<float>> mipmaps_;
    // Not a vector, whose zeroing would make memory resident that compressed data never reaches.
    std::unique_ptr<std::uint8_t[]> encoded_;  // NOLINT(modernize-avoid-c-arrays)
    std::size_t capacity_ = 0;
};

}  // namespace ocean
