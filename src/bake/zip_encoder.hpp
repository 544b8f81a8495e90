// Encodes ZIP scanline chunks on a GPU, so that only compressed bytes cross the bus and the CPU
// only writes them. The pixels are those that ExrEncoder gives; the compressed bytes differ.
#pragma once

#include "gl/program.hpp"
#include "output/exr_file.hpp"
#include "output/image.hpp"

namespace ocean {

class DeviceZipEncoder {
public:
    struct Channel {
        const gl::Buffer* plane;
        float scale;  ///< As in Image::Channel.
        float step;
    };

    static bool supports_layout(const ExrLayout& layout);

    /// The size of the host buffer that submit() needs, in 32-bit words.
    static std::size_t count_record_words(const ExrLayout& layout);

    /// Queues the work and returns. `channels` are in the order of layout.channels.
    void submit(const ExrLayout& layout, std::span<const Channel> channels,
                const gl::Buffer& records);

    /// Call it from any thread once the submitted work has completed. The result points into
    /// `records`.
    static EncodedImage read_records(const ExrLayout& layout, const gl::Buffer& records);

private:
    void reserve_scratch(std::size_t word_count);

    gl::ProgramCache programs_;
    std::optional<gl::Buffer> pixels_;
    gl::Handle pixel_blocks_;  ///< The view of `pixels_` as integers.
    std::optional<gl::Buffer> streams_;
    std::map<int, std::vector<std::uint32_t>> crc_shifts_;  ///< By a chunk's block count.
};

}  // namespace ocean
