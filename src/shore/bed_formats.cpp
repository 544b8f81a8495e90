#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <stb_image.h>

#include <limits>
#include <map>

#include "base/error.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "shore/bed.hpp"

namespace ocean {
namespace {

constexpr std::size_t max_bed_file_bytes = 1'000'000'000;
constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

Raster<float> allocate_raster(double width, double height) {
    if (!(width >= 2 && height >= 2 && width <= max_bed_resolution &&
          height <= max_bed_resolution)) {
        throw InputError(
            "it has {:g} x {:g} cells, and a side must have from 2 to {}. Resample it, as in: "
            "gdal_translate -outsize 2048 0 IN OUT",
            width, height, max_bed_resolution);
    }
    return {static_cast<int>(width), static_cast<int>(height), no_data};
}

struct ExrChannel {
    int part;
    std::string name;
    std::string full_name;  ///< With the part's name, in a file of several parts.
};

// The channel of each layer that can hold heights: R, Y or Z, or else all that are not alpha.
std::vector<ExrChannel> list_height_channels(const std::vector<ExrChannel>& channels) {
    std::map<std::string, std::map<std::string, ExrChannel>> layers;
    for (const ExrChannel& channel : channels) {
        const std::size_t leaf_start = channel.full_name.rfind('.') + 1;
        const std::string leaf = to_lowercase(channel.full_name.substr(leaf_start));
        if (leaf != "a" && leaf != "alpha")
            layers[channel.full_name.substr(0, leaf_start)].emplace(leaf, channel);
    }
    std::vector<ExrChannel> candidates;
    for (const auto& [prefix, leaves] : layers) {
        constexpr std::array preferred{"r", "y", "z"};
        const auto* leaf = std::ranges::find_if(
            preferred, [&all = leaves](const char* name) { return all.contains(name); });
        if (leaf != preferred.end() && prefix.empty()) return {leaves.at(*leaf)};
        for (const auto& [name, channel] : leaves) {
            if (leaf == preferred.end() || name == *leaf) candidates.push_back(channel);
        }
    }
    return candidates;
}

ExrChannel select_channel(const Imf::MultiPartInputFile& file,
                          const std::optional<std::string>& variable) {
    std::vector<ExrChannel> channels;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::Header& header = file.header(part);
        for (auto channel = header.channels().begin(); channel != header.channels().end();
             ++channel) {
            const std::string name = channel.name();
            const bool needs_prefix = file.parts() > 1 && !name.starts_with(header.name());
            channels.push_back({part, name, needs_prefix ? header.name() + "." + name : name});
        }
    }
    const auto named = std::ranges::find(channels, variable.value_or(""), &ExrChannel::full_name);
    if (named != channels.end()) return *named;
    const std::vector<ExrChannel> candidates = list_height_channels(channels);
    if (!variable && candidates.size() == 1) return candidates.front();
    std::vector<std::string> names;
    for (const ExrChannel& channel : variable || candidates.empty() ? channels : candidates)
        names.push_back(quote(channel.full_name));
    throw InputError("{}. Set shore.variable to one of {}.",
                     variable ? "it has no channel " + quote(*variable)
                              : "it is unclear which channel holds the heights",
                     fmt::join(names, ", "));
}

// The bed is the display window. Pixels outside it are cropped, and missing ones have no data.
BedFile read_exr_bed(const std::filesystem::path& path,
                     const std::optional<std::string>& variable) {
    const auto allocate = [](const Imath::Box2i& box) {
        return allocate_raster(1.0 + box.max.x - box.min.x, 1.0 + box.max.y - box.min.y);
    };
    try {
        Imf::MultiPartInputFile file(path.c_str(), 0);
        const ExrChannel channel = select_channel(file, variable);
        Imf::InputPart part(file, channel.part);
        const Imath::Box2i data = part.header().dataWindow();
        const Imath::Box2i display = part.header().displayWindow();
        Raster<float> pixels = allocate(data);
        Imf::FrameBuffer frame;
        frame.insert(channel.name, Imf::Slice::Make(Imf::FLOAT, pixels.values.data(), data));
        part.setFrameBuffer(frame);
        part.readPixels(data.min.y, data.max.y);
        if (display == data) return {std::move(pixels)};
        BedFile bed{allocate(display)};
        bed.values.for_each_cell([&](int x, int y, float& height) {
            const Imath::V2i pixel = display.min + Imath::V2i(x, y);
            if (data.intersects(pixel)) height = pixels(pixel.x - data.min.x, pixel.y - data.min.y);
        });
        return bed;
    } catch (const Iex::BaseExc& error) {
        throw InputError("{} Save it again.", error.what());
    }
}

BedFile read_png_bed(std::string_view bytes, const std::optional<Pair>& range) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
        throw InputError("it is damaged. Save it again.");
    if (stbi_is_16_bit_from_memory(data, size) == 0)
        throw InputError(
            "it has 8 bits, whose 256 levels would make terraces of a beach. Export it with 16 "
            "bits, or as an EXR.");
    if (!range)
        throw InputError(
            "a PNG does not say its heights. Give shore.range = [low, high], those of black and "
            "white.");
    BedFile bed{allocate_raster(width, height)};
    const std::unique_ptr<stbi_us, void (*)(void*)> pixels(
        stbi_load_16_from_memory(data, size, &width, &height, &channels, 2), stbi_image_free);
    if (!pixels) throw InputError("it is damaged. Save it again.");
    const stbi_us* grey = pixels.get();
    for (float& value : bed.values.values) {
        if (grey[1] > 0)
            value = static_cast<float>(std::lerp((*range)[0], (*range)[1], grey[0] / 65535.0));
        grey += 2;
    }
    return bed;
}

std::string_view take_word(std::string_view& text) {
    constexpr std::string_view separators = " \t\r\n\x1A";
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

// Some programs write their own country's decimal comma.
std::optional<double> parse_decimal(std::string_view word) {
    std::string normalized(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace(normalized, ',', '.');
    return parse_number<double>(normalized);
}

}  // namespace

BedFile read_ascii_grid(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::map<std::string, double> header;
    std::string_view word = take_word(text);
    for (; !word.empty() && !parse_decimal(word); word = take_word(text)) {
        const std::optional<double> value = parse_decimal(take_word(text));
        if (!value)
            throw InputError("its header has no number after {}. It should be an ESRI ASCII grid.",
                             quote(word));
        header[to_lowercase(word)] = *value;
    }
    const auto require_entry = [&](const std::string& key, const std::string& other) {
        const auto found = header.find(header.contains(key) ? key : other);
        if (found == header.end() || !(found->second > 0 && found->second < 1e9))
            throw InputError("its header lacks a {} above 0. It should be an ESRI ASCII grid.",
                             other);
        return found->second;
    };
    BedFile bed{allocate_raster(require_entry("", "ncols"), require_entry("", "nrows")),
                glm::dvec2(require_entry("dx", "cellsize"), require_entry("dy", "cellsize"))};
    const double missing = header.contains("nodata_value") ? header["nodata_value"] : no_data;
    bed.values.for_each_cell([&](int x, int y, float& height) {
        const std::optional<double> value = parse_decimal(word);
        if (word.empty())
            throw InputError("it ends in row {} of {}. Download or export it again.", y + 1,
                             bed.values.height);
        if (!value)
            throw InputError("{} in row {}, column {} is no number.", quote(word), y + 1, x + 1);
        if (*value != missing && std::abs(*value) < 1e30) height = static_cast<float>(*value);
        word = take_word(text);
    });
    if (!word.empty())
        throw InputError("it has more values than ncols times nrows. Correct its header.");
    return bed;
}

BedFile read_bed_file(const std::filesystem::path& path, const std::optional<Pair>& range,
                      const std::optional<std::string>& variable) {
    const std::string bytes = read_file(path, max_bed_file_bytes);
    if (bytes.starts_with("v/1\x01")) return read_exr_bed(path, variable);
    if (bytes.starts_with("\x89PNG")) return read_png_bed(bytes, range);
    if (to_lowercase(bytes.substr(0, 400)).find("ncols") != std::string::npos)
        return read_ascii_grid(bytes);
    std::string kind = "it is not an EXR, a PNG or an ESRI ASCII grid";
    for (const auto& [start, name] : {std::pair("II*", "a GeoTIFF"),
                                      {"II+", "a GeoTIFF"},
                                      {"MM", "a GeoTIFF"},
                                      {"CDF", "NetCDF"},
                                      {"\x89HDF", "NetCDF or a BAG"},
                                      {"DS", "a Surfer grid"}}) {
        if (bytes.starts_with(start)) kind = fmt::format("it is {}", name);
    }
    throw InputError("{}. Convert it with: gdal_translate -of AAIGrid {} bed.asc", kind,
                     quote(path.filename().string()));
}

}  // namespace ocean
