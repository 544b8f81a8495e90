#include "output/exr_file.hpp"

#include <zlib.h>

#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "output/exr_context.hpp"

namespace ocean {
namespace {

std::string describe_probes(const EncodedImage& image) {
    Json probes = Json::array();
    for (int index = 0; index < probe_count; ++index) {
        const auto [column, row] = get_probe_texel(image.layout, index);
        Json values = Json::array();
        for (const auto& channel : image.channels) values.push_back(channel.probes.at(index));
        probes.push_back({{"column", column}, {"row", row}, {"values", values}});
    }
    return serialize_json(probes);
}

void require_finite(const std::filesystem::path& path, const EncodedImage& image) {
    bool is_finite = true;
    bool has_nan = false;
    for (const auto& channel : image.channels) {
        is_finite &= std::isfinite(channel.minimum) && std::isfinite(channel.maximum);
        has_nan |= std::isunordered(channel.minimum, channel.maximum);
    }
    if (is_finite) return;
    throw Failure("{} was not written: it would hold values that are not finite. {}", path.string(),
                  image.layout.type == PixelType::half && !has_nan
                      ? "Half ends at 65504; set output.type to float."
                      : "Make the sea less extreme, or try another --device.");
}

}  // namespace

exr::Context exr::start_file(const ExrLayout& layout, FileSink* sink) {
    exr_context_initializer_t initializer = exr::make_quiet_initializer();
    initializer.user_data = sink;
    // The sink keeps any failure for write_atomically(); the library loses some.
    initializer.write_fn = [](exr_const_context_t, void* target, const void* data,
                              std::uint64_t size, std::uint64_t offset,
                              exr_stream_error_func_ptr_t) {
        if (target != nullptr) static_cast<FileSink*>(target)->write(data, size, offset);
        return static_cast<std::int64_t>(size);
    };
    exr_context_t file = nullptr;
    exr::check_result(exr_start_write(&file, "frame", EXR_WRITE_FILE_DIRECTLY, &initializer));
    exr::Context context(file);

    int part = 0;
    exr::check_result(exr_add_part(
        file, nullptr, layout.mipmaps ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &part));
    exr::check_result(exr_initialize_required_attr_simple(
        file, 0, layout.width, layout.height,
        exr::compressions.at(static_cast<std::size_t>(layout.compression))));
    for (const char name : layout.channels) {
        exr::check_result(
            exr_add_channel(file, 0, std::string(1, name).c_str(),
                            layout.type == PixelType::half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                            EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    if (layout.mipmaps) {
        exr::check_result(exr_set_tile_descriptor(file, 0, ExrLayout::tile_size,
                                                  ExrLayout::tile_size, EXR_TILE_MIPMAP_LEVELS,
                                                  EXR_TILE_ROUND_DOWN));
    }
    return context;
}

// No flip or rotation of the image maps these texels onto each other.
std::pair<int, int> get_probe_texel(const ExrLayout& layout, int index) {
    constexpr std::array<std::pair<int, int>, probe_count> sixteenths{
        {{1, 2}, {11, 3}, {6, 9}, {13, 15}}};
    const auto [x_sixteenths, y_sixteenths] = sixteenths.at(index);
    return {layout.width * x_sixteenths / 16, layout.height * y_sixteenths / 16};
}

void EncodedImage::append_checksum(std::uint32_t crc, std::size_t byte_count) {
    checksum = crc32_combine(checksum, crc, static_cast<z_off_t>(byte_count));
}

std::size_t EncodedImage::count_bytes() const {
    std::size_t total = 0;
    for (const auto chunk : chunks) total += chunk.size();
    return total;
}

std::uint64_t write_exr(const std::filesystem::path& path, const EncodedImage& image,
                        const FrameMetadata& label, Ratio fps, const CommitCheck& check) {
    require_finite(path, image);
    const ExrLayout& layout = image.layout;
    std::vector<float> minima;
    std::vector<float> maxima;
    for (const auto& channel : image.channels) {
        minima.push_back(channel.minimum);
        maxima.push_back(channel.maximum);
    }
    const auto write_contents = [&](FileSink& sink) {
        const exr::Context context = exr::start_file(layout, &sink);
        exr_context_t file = context.get();
        const auto set_text = [&](const char* name, const std::string& text) {
            exr::check_result(exr_attr_set_string(file, 0, name, text.c_str()));
        };
        const exr_attr_rational_t rate{fps.numerator, static_cast<std::uint32_t>(fps.denominator)};
        exr::check_result(exr_attr_set_rational(file, 0, "framesPerSecond", &rate));
        set_text("wrapmodes", layout.is_periodic ? attribute::periodic : attribute::clamped);
        set_text("colorInteropID", "data");
        exr::check_result(exr_attr_set_int(file, 0, attribute::version, label.version));
        exr::check_result(exr_attr_set_int(file, 0, attribute::frame, label.frame));
        set_text(attribute::sequence, label.sequence);
        set_text(attribute::settings, label.settings);
        set_text(attribute::identity, serialize_json(compute_text_digest(label.settings)));
        if (label.window) set_text(attribute::window, serialize_json(*label.window));
        set_text(attribute::minimum, serialize_json(minima));
        set_text(attribute::maximum, serialize_json(maxima));
        set_text(attribute::probes, describe_probes(image));
        set_text(attribute::checksum, fmt::format("crc32:{:08x}", image.checksum));
        exr::check_result(exr_write_header(file));

        auto bytes = image.chunks.begin();
        for (const ExrLayout::Chunk& chunk : layout.list_chunks()) {
            exr::check_result(
                layout.mipmaps
                    ? exr_write_tile_chunk(file, 0, chunk.x / ExrLayout::tile_size,
                                           chunk.y / ExrLayout::tile_size, chunk.level, chunk.level,
                                           bytes->data(), bytes->size())
                    : exr_write_scanline_chunk(file, 0, chunk.y, bytes->data(), bytes->size()));
            ++bytes;
        }
    };
    return write_atomically(path, write_contents, check);
}

}  // namespace ocean
