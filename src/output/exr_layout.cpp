#include "output/exr_layout.hpp"

#include <algorithm>

namespace ocean {

ExrLayout make_exr_layout(const OutputFormat& format, const Map& map, int width, int height,
                          bool is_periodic) {
    return {width,
            height,
            map.get_channel_names(),
            format.type,
            format.compression,
            format.mipmaps && is_periodic,
            is_periodic};
}

Precision ExrLayout::get_precision() const {
    if (type == PixelType::half) return Precision::half;
    return compression == Compression::pxr24 ? Precision::bits24 : Precision::full;
}

std::size_t ExrLayout::count_bytes(const Chunk& chunk) const {
    return channels.size() * get_value_size(get_precision()) * chunk.width * chunk.height;
}

std::vector<ExrLayout::Chunk> ExrLayout::list_chunks() const {
    const bool by_row = compression == Compression::none || compression == Compression::zips;
    const int rows = by_row ? 1 : compression == Compression::piz ? 32 : 16;
    std::vector<Chunk> chunks;
    for (int level = 0; (width >> level) > 0 && (mipmaps || level == 0); ++level) {
        const int chunk_width = mipmaps ? std::min(tile_size, width >> level) : width;
        const int chunk_height = mipmaps ? tile_size : rows;
        for (int y = 0; y < height >> level; y += chunk_height) {
            for (int x = 0; x < width >> level; x += chunk_width)
                chunks.push_back(
                    {level, x, y, chunk_width, std::min(chunk_height, (height >> level) - y)});
        }
    }
    return chunks;
}

double ExrLayout::get_max_file_size() const {
    constexpr double header = 2000;
    double total = header;
    for (const Chunk& chunk : list_chunks()) {
        total += static_cast<double>(count_bytes(chunk) + (mipmaps ? 28 : 16));
    }
    return total;
}

}  // namespace ocean
