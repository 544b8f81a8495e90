// The shape of an EXR file, and what its header says about its origin.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "output/inspection.hpp"
#include "output/pixels.hpp"
#include "settings/maps.hpp"
#include "settings/output_format.hpp"

namespace ocean {

struct ExrLayout {
    static constexpr int tile_size = 64;

    /// A block of pixels that is compressed as one.
    struct Chunk {
        int level;
        int x;
        int y;
        int width;
        int height;
    };

    int width = 0;
    int height = 0;
    std::string channels;  ///< One letter each: "RGB" or "Y".
    PixelType type = PixelType::full;
    Compression compression = Compression::zip;
    bool mipmaps = false;  ///< Only for a square that tiles.
    bool is_periodic = true;

    bool operator==(const ExrLayout&) const = default;

    Precision get_precision() const;
    std::size_t count_bytes(const Chunk& chunk) const;
    /// In the order of the file.
    std::vector<Chunk> list_chunks() const;
    /// The size of the file if nothing compresses.
    double get_max_file_size() const;
};

ExrLayout make_exr_layout(const OutputFormat& format, const Map& map, int width, int height,
                          bool is_periodic);

/// The names of the header's own attributes.
namespace attribute {
constexpr const char* version = "oceanBake:formatVersion";
constexpr const char* sequence = "oceanBake:sequence";
constexpr const char* frame = "oceanBake:frame";
constexpr const char* settings = "oceanBake:settings";
constexpr const char* minimum = "oceanBake:min";
constexpr const char* maximum = "oceanBake:max";
constexpr const char* checksum = "oceanBake:checksum";
constexpr const char* probes = "oceanBake:probes";
constexpr const char* identity = "oceanBake:identity";
constexpr const char* window = "oceanBake:window";
/// The values of the standard attribute "wrapmodes".
constexpr const char* periodic = "periodic,periodic";
constexpr const char* clamped = "clamp,clamp";
}  // namespace attribute

}  // namespace ocean
