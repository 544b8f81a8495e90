#include "store/static_textures.hpp"

#include <fmt/format.h>

namespace ocean {

std::filesystem::path get_texture_path(const StaticTextureFile& file,
                                       const OutputPattern& pattern) {
    return pattern.get_manifest_path().replace_extension(
        fmt::format("{}.exr", file.texture->map.name));
}

// Half would round a bend of a tenth of a tile by more than a ripple.
ExrLayout get_texture_layout(const StaticTextureFile& file) {
    return {file.texture->resolution, file.texture->resolution,
            file.texture->map.get_channel_names(),
            file.texture == &get_variation_texture() ? PixelType::full : PixelType::half};
}

FrameMetadata get_texture_metadata(const StaticTextureFile& file) {
    return {format_version, std::string(file.texture->map.name), 0, file.settings};
}

bool matches_texture(const FrameMetadata& metadata, const StaticTextureFile& file) {
    return metadata.sequence == file.texture->map.name && metadata.settings == file.settings;
}

}  // namespace ocean
