#include "output/png.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>

namespace {

// In place of stb's own, whose fixed codes make a sea a third larger, and take longer. Filtered
// waves have runs and no other repeats.
unsigned char* deflate_rows(unsigned char* rows, int size, int* deflated_size, int /*quality*/) {
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK)
        return nullptr;
    stream.avail_in = size;
    stream.next_in = rows;
    stream.avail_out = deflateBound(&stream, size);
    auto* deflated = stream.next_out = static_cast<unsigned char*>(std::malloc(stream.avail_out));
    deflate(&stream, Z_FINISH);
    *deflated_size = static_cast<int>(stream.total_out);
    deflateEnd(&stream);
    return deflated;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS deflate_rows
#include <stb_image_write.h>

namespace ocean {

std::vector<std::uint8_t> to_bytes(const Image& image) {
    const std::size_t count = image.channels.size();
    std::vector<std::uint8_t> bytes(count * image.width * image.height);
    for (std::size_t c = 0; c < count; ++c) {
        const Image::Channel& channel = image.channels[c];
        for (std::size_t i = 0; i < bytes.size() / count; ++i) {
            const float level =
                255 * std::clamp(channel.values[i] * channel.scale, 0.0F, 1.0F) + 0.5F;
            bytes[i * count + c] = static_cast<std::uint8_t>(level);
        }
    }
    return bytes;
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height,
                               static_cast<int>(image.channels.size()), to_bytes(image).data(),
                               0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

}  // namespace ocean
