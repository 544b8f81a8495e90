// Writes encoded chunks as an EXR file, with the project's header attributes.
#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <vector>

#include "output/exr_layout.hpp"
#include "platform/atomic_file.hpp"

namespace ocean {

constexpr int probe_count = 4;

/// The column and row of a texel whose values the header repeats. `index` is below probe_count.
std::pair<int, int> get_probe_texel(const ExrLayout& layout, int index);

/// What an encoder produces. It does not own the chunks' bytes.
struct EncodedImage {
    /// Values as a reader decodes them.
    struct ChannelSummary {
        float minimum;
        float maximum;
        std::array<float, probe_count> probes;
    };

    ExrLayout layout;
    std::vector<std::span<const std::uint8_t>> chunks = {};  ///< In the order of layout.chunks().
    std::vector<ChannelSummary> channels = {};               ///< In the order of layout.channels.
    std::uint32_t checksum = 0;                              ///< CRC-32 of the uncompressed chunks.

    /// Extends `checksum` over `byte_count` further bytes whose CRC-32 is `crc`.
    void append_checksum(std::uint32_t crc, std::size_t byte_count);
    std::size_t count_bytes() const;
};

/// Returns the file's size in bytes. Throws Failure if a value is not finite, and WriteError.
std::uint64_t write_exr(const std::filesystem::path& path, const EncodedImage& image,
                        const FrameMetadata& label, Ratio fps, const CommitCheck& check = {});

}  // namespace ocean
