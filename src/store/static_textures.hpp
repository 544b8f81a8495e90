// A bake's static textures on disk. They are named after the manifest: ocean.lace.exr.
#pragma once

#include "output/exr_layout.hpp"
#include "output/pattern.hpp"
#include "store/sequence.hpp"

namespace ocean {

std::filesystem::path get_texture_path(const StaticTextureFile& file, const OutputPattern& pattern);
ExrLayout get_texture_layout(const StaticTextureFile& file);
FrameMetadata get_texture_metadata(const StaticTextureFile& file);

/// Whether `metadata` is that of `file`.
bool matches_texture(const FrameMetadata& metadata, const StaticTextureFile& file);

}  // namespace ocean
