#include "output/exr_inspector.hpp"

#include <fcntl.h>
#include <isa-l/crc.h>
#include <sys/stat.h>
#include <unistd.h>

#include <half.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "base/json.hpp"
#include "output/exr_context.hpp"
#include "output/exr_layout.hpp"
#include "settings/settings.hpp"

namespace ocean {
namespace {

// Records system errors, which must not be mistaken for a damaged file.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path) {
        struct stat status{};
        if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) return;
        descriptor_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) error = errno;
        size = status.st_size;
    }
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile() {
        if (is_open()) close(descriptor_);
    }

    bool is_open() const { return descriptor_ >= 0; }

    std::int64_t read(void* data, std::uint64_t count, std::uint64_t offset) {
        if (offset >= size) return 0;
        const ssize_t byte_count = pread(descriptor_, data, count, static_cast<off_t>(offset));
        if (byte_count < 0) error = errno;
        return byte_count;
    }

    std::string read_bytes(std::uint64_t offset, std::uint64_t count) {
        std::string text(std::min(count, size), '\0');
        text.resize(std::max<std::int64_t>(read(text.data(), text.size(), offset), 0));
        return text;
    }

    int error = 0;
    std::uint64_t size = 0;

private:
    int descriptor_ = -1;
};

bool is_all_zeros(std::string_view bytes) {
    return bytes.find_first_not_of('\0') == std::string_view::npos;
}

// Whether the file ends, or turns to zeros, before its table of chunks. The library refuses such a
// header just as it does a whole one with a compression that it does not know.
bool lacks_header(InputFile& file) {
    constexpr std::string_view magic = "\x76\x2f\x31\x01";
    const std::string start = file.read_bytes(0, 1 << 20);
    if (!std::string_view(start).starts_with(magic.substr(0, start.size()))) {
        return is_all_zeros(start.substr(0, 512));
    }
    // An attribute is a name, a type, a size and a value.
    std::size_t offset = 8;
    while (offset < start.size() && start[offset] != '\0') {
        offset = start.find('\0', std::min(start.find('\0', offset), start.size()) + 1);
        if (offset == std::string::npos || offset + 5 > start.size())
            return start.size() == file.size;
        std::uint32_t size = 0;
        std::memcpy(&size, &start[offset + 1], sizeof size);
        offset += 5 + std::size_t{size};
    }
    return offset + 9 > file.size || is_all_zeros(file.read_bytes(offset + 1, 8));
}

// Programs that save an image again mark it, with such attributes as "Software".
bool has_only_our_attributes(exr_const_context_t file) {
    static const std::set<std::string_view> standard{"channels",
                                                     "chunkCount",
                                                     "colorInteropID",
                                                     "compression",
                                                     "dataWindow",
                                                     "displayWindow",
                                                     "framesPerSecond",
                                                     "lineOrder",
                                                     "name",
                                                     "pixelAspectRatio",
                                                     "screenWindowCenter",
                                                     "screenWindowWidth",
                                                     "tiles",
                                                     "type",
                                                     "version",
                                                     "wrapmodes"};
    std::int32_t count = 0;
    exr::check_result(exr_get_attribute_count(file, 0, &count));
    for (std::int32_t i = 0; i < count; ++i) {
        const exr_attribute_t* found = nullptr;
        exr::check_result(exr_get_attribute_by_index(file, 0, EXR_ATTR_LIST_FILE_ORDER, i, &found));
        const std::string_view name = found->name;
        if (!name.starts_with("oceanBake:") && !standard.contains(name)) return false;
    }
    return true;
}

std::string read_text_attribute(exr_const_context_t file, const char* name) {
    std::int32_t length = 0;
    const char* text = nullptr;
    exr::check_result(exr_attr_get_string(file, 0, name, &length, &text));
    return {text, static_cast<std::size_t>(length)};
}

FrameMetadata read_label(exr_const_context_t file) {
    FrameMetadata label;
    exr::check_result(exr_attr_get_int(file, 0, attribute::version, &label.version));
    exr::check_result(exr_attr_get_int(file, 0, attribute::frame, &label.frame));
    label.sequence = read_text_attribute(file, attribute::sequence);
    label.settings = read_text_attribute(file, attribute::settings);
    if (const exr_attribute_t* found = nullptr;
        exr_get_attribute_by_name(file, 0, attribute::window, &found) == EXR_ERR_SUCCESS) {
        const Json window = parse_json(read_text_attribute(file, attribute::window));
        if (window.is_array() && window.size() == 4 &&
            std::ranges::all_of(window, &Json::is_number))
            label.window = window.get<Window>();
    }
    return label;
}

// Throws if the file has a shape that no frame has.
ExrLayout read_layout(exr_const_context_t file) {
    exr_attr_box2i_t window{};
    exr_storage_t storage{};
    exr_compression_t compression{};
    const exr_attr_chlist_t* channels = nullptr;
    exr::check_result(exr_get_data_window(file, 0, &window));
    exr::check_result(exr_get_storage(file, 0, &storage));
    exr::check_result(exr_get_compression(file, 0, &compression));
    exr::check_result(exr_get_channels(file, 0, &channels));
    exr_lineorder_t order{};
    exr::check_result(exr_get_lineorder(file, 0, &order));
    exr_attr_box2i_t display{};
    exr::check_result(exr_get_display_window(file, 0, &display));
    int parts = 0;
    exr::check_result(exr_get_count(file, &parts));
    std::uint32_t tile_width = ExrLayout::tile_size;
    std::uint32_t tile_height = ExrLayout::tile_size;
    exr_tile_level_mode_t levels = EXR_TILE_MIPMAP_LEVELS;
    if (storage != EXR_STORAGE_SCANLINE) {
        exr::check_result(
            exr_get_tile_descriptor(file, 0, &tile_width, &tile_height, &levels, nullptr));
    }
    if (parts != 1 || tile_width != ExrLayout::tile_size || tile_height != tile_width ||
        levels != EXR_TILE_MIPMAP_LEVELS || !has_only_our_attributes(file)) {
        throw Failure("not saved as a frame is");
    }
    const std::string wrapping = read_text_attribute(file, "wrapmodes");
    const auto* match = std::ranges::find(exr::compressions, compression);
    if (window.min.x != 0 || window.min.y != 0 ||
        std::max(window.max.x, window.max.y) >= max_resolution ||
        (storage != EXR_STORAGE_SCANLINE && window.max.x != window.max.y) ||
        match == exr::compressions.end() || order != EXR_LINEORDER_INCREASING_Y ||
        std::memcmp(&display, &window, sizeof window) != 0 ||
        (wrapping != attribute::periodic && wrapping != attribute::clamped)) {
        throw Failure("not the shape of a frame");
    }
    ExrLayout layout;
    layout.width = window.max.x + 1;
    layout.height = window.max.y + 1;
    layout.compression = static_cast<Compression>(match - exr::compressions.begin());
    layout.mipmaps = storage == EXR_STORAGE_TILED;
    for (const auto& channel : std::span(channels->entries, channels->num_channels)) {
        layout.channels.insert(0, channel.name.str);
        layout.type = channel.pixel_type == EXR_PIXEL_HALF ? PixelType::half : PixelType::full;
        if (channel.pixel_type == EXR_PIXEL_UINT ||
            channel.pixel_type != channels->entries->pixel_type)
            throw Failure("not the type of a frame");
    }
    if (layout.channels != "RGB" && layout.channels != "Y") {
        throw Failure("not the channels of a frame");
    }
    return layout;
}

exr_chunk_info_t locate_chunk(exr_const_context_t file, const ExrLayout& layout,
                              const ExrLayout::Chunk& chunk) {
    exr_chunk_info_t info{};
    exr::check_result(layout.mipmaps
                          ? exr_read_tile_chunk_info(file, 0, chunk.x / ExrLayout::tile_size,
                                                     chunk.y / ExrLayout::tile_size, chunk.level,
                                                     chunk.level, &info)
                          : exr_read_scanline_chunk_info(file, 0, chunk.y, &info));
    if (info.unpacked_size != layout.count_bytes(chunk)) throw Failure("not the size of a chunk");
    return info;
}

// OpenEXRCore finds its way past a damaged table of offsets or a wrong coordinate or size before a
// chunk, and other readers do not.
bool has_valid_offset_table(InputFile& input, exr_const_context_t file, const ExrLayout& layout) {
    const auto precedes_offset = [&](std::uint64_t end, const auto& expected) {
        auto found = expected;
        const std::size_t size = std::span(found).size_bytes();
        return std::cmp_equal(input.read(found.data(), size, end - size), size) &&
               found == expected;
    };
    std::vector<std::uint64_t> offsets;
    std::uint64_t previous_end = 0;
    for (const ExrLayout::Chunk& chunk : layout.list_chunks()) {
        const exr_chunk_info_t info = locate_chunk(file, layout, chunk);
        std::vector<int> chunk_header{chunk.y};
        if (layout.mipmaps) {
            chunk_header = {chunk.x / ExrLayout::tile_size, chunk.y / ExrLayout::tile_size,
                            chunk.level, chunk.level};
        }
        chunk_header.push_back(static_cast<int>(info.packed_size));
        if (!precedes_offset(info.data_offset, chunk_header)) return false;
        offsets.push_back(info.data_offset - std::span(chunk_header).size_bytes());
        if (offsets.size() > 1 && offsets.back() != previous_end) return false;
        previous_end = info.data_offset + info.packed_size;
    }
    return precedes_offset(offsets.front(), offsets);
}

// Within a row, channels are in alphabetical order, which is "RGB" backwards.
void unpack_chunk(const std::uint8_t* pixels, const ExrLayout& layout,
                  const ExrLayout::Chunk& chunk, const Image& image) {
    for (int y = chunk.y; y < chunk.y + chunk.height; ++y) {
        for (std::size_t channel = image.channels.size(); channel-- > 0;) {
            float* row = &image.at(channel, chunk.x, y);
            if (layout.type == PixelType::full) {
                std::memcpy(row, pixels, chunk.width * sizeof(float));
            } else {
                for (int x = 0; x < chunk.width; ++x) {
                    row[x] = imath_half_to_float(pixels[2 * x] | pixels[2 * x + 1] << 8);
                }
            }
            pixels += chunk.width * get_value_size(layout.get_precision());
        }
    }
}

std::string compute_pixel_checksum(exr_const_context_t file, const ExrLayout& layout,
                                   Image* image = nullptr) {
    if (image != nullptr) *image = Image::make_blank(layout.width, layout.height, layout.channels);
    exr_decode_pipeline_t pipeline{};
    const auto destroy = [file](exr_decode_pipeline_t* p) { exr_decoding_destroy(file, p); };
    const std::unique_ptr<exr_decode_pipeline_t, decltype(destroy)> guard(&pipeline, destroy);
    std::vector<std::uint8_t> stored;
    std::uint32_t crc = 0;
    for (const ExrLayout::Chunk& chunk : layout.list_chunks()) {
        const exr_chunk_info_t info = locate_chunk(file, layout, chunk);
        const void* pixels = nullptr;
        if (info.packed_size == info.unpacked_size) {
            stored.resize(info.packed_size);
            exr::check_result(exr_read_chunk(file, 0, &info, stored.data()));
            pixels = stored.data();
        } else {
            const bool is_first = pipeline.context == nullptr;
            exr::check_result((is_first ? exr_decoding_initialize : exr_decoding_update)(
                file, 0, &info, &pipeline));
            exr::check_result(exr_decoding_choose_default_routines(file, 0, &pipeline));
            if (pipeline.decompress_fn == nullptr) throw Failure("not the size of a chunk");
            pipeline.unpack_and_convert_fn = nullptr;
            exr::check_result(exr_decoding_run(file, 0, &pipeline));
            pixels = pipeline.unpacked_buffer;
        }
        crc = crc32_gzip_refl(crc, static_cast<const std::uint8_t*>(pixels), info.unpacked_size);
        if (image != nullptr && chunk.level == 0)
            unpack_chunk(static_cast<const std::uint8_t*>(pixels), layout, chunk, *image);
    }
    return fmt::format("crc32:{:08x}", crc);
}

// Before each step, the state is set to what a failure of that step means.
void inspect_contents(InputFile& input, exr_const_context_t file, CheckLevel check_level,
                      Inspection& inspection, Image* image) {
    using enum Inspection::State;
    inspection.state = unrecognized;
    inspection.metadata = read_label(file);
    inspection.state = edited;
    const ExrLayout layout = read_layout(file);
    std::tie(inspection.width, inspection.height, inspection.channels) =
        std::tie(layout.width, layout.height, layout.channels);
    if (check_level != CheckLevel::header) {
        inspection.state = truncated;
        const exr_chunk_info_t last = locate_chunk(file, layout, layout.list_chunks().back());
        const std::uint64_t end = last.data_offset + last.packed_size;
        // Such a run is rare in compressed data, and worth decoding the file for.
        constexpr std::uint64_t zero_run_length = 64;
        const bool ends_in_zeros =
            layout.compression != Compression::none &&
            is_all_zeros(input.read_bytes(end - zero_run_length, zero_run_length));
        if (end > input.size) return;
        if (ends_in_zeros &&
            compute_pixel_checksum(file, layout) != read_text_attribute(file, attribute::checksum))
            return;
        inspection.state = damaged;
        if (end < input.size) return;
    }
    if (check_level != CheckLevel::pixels || (has_valid_offset_table(input, file, layout) &&
                                              compute_pixel_checksum(file, layout, image) ==
                                                  read_text_attribute(file, attribute::checksum))) {
        inspection.state = valid;
    }
}

}  // namespace

Inspection inspect_exr(const std::filesystem::path& path, CheckLevel check_level, Image* image) {
    using enum Inspection::State;
    InputFile input(path);
    if (input.error == ENOENT || input.error == ENOTDIR) {
        std::error_code ignored;
        return {std::filesystem::is_symlink(path, ignored) ? unrecognized : absent};
    }
    Inspection inspection{unrecognized};
    if (input.is_open()) {
        exr_context_initializer_t initializer = exr::make_quiet_initializer();
        initializer.flags =
            EXR_CONTEXT_FLAG_STRICT_HEADER | EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
        initializer.user_data = &input;
        initializer.read_fn = [](exr_const_context_t, void* source, void* data, std::uint64_t size,
                                 std::uint64_t offset, exr_stream_error_func_ptr_t) {
            return static_cast<InputFile*>(source)->read(data, size, offset);
        };
        initializer.size_fn = [](exr_const_context_t, void* source) {
            return static_cast<std::int64_t>(static_cast<InputFile*>(source)->size);
        };
        exr_context_t file = nullptr;
        const exr_result_t opened = exr_start_read(&file, "frame", &initializer);
        const exr::Context context(file);
        try {
            exr::check_result(opened);
            inspect_contents(input, file, check_level, inspection, image);
        } catch (const Failure&) {
            if (inspection.state != damaged && lacks_header(input)) inspection = {truncated};
        }
    }
    if (input.error != 0) return {.state = unreadable, .error = input.error};
    return inspection;
}

}  // namespace ocean
