// The manifest beside a bake's frames, which importers and `verify` read. docs/files.md has its
// format.
#pragma once

#include <filesystem>
#include <optional>

#include "base/json.hpp"
#include "output/pattern.hpp"
#include "store/expected_frames.hpp"
#include "store/sequence.hpp"

namespace ocean {

struct Manifest {
    std::string pattern;
    BakeDescriptor descriptor;
    ExpectedFrames frames;
    /// The fields that come from the spectrum, and so need a device; null if they are not known.
    Json statistics;
};

/// The key of a layer's displacement bound in `statistics`. The file has it in the layer's entry.
Json::json_pointer get_layer_bound_key(const LayerDescriptor& layer);

Json to_json(const Manifest& manifest);

/// Throws InputError if the text is not a manifest that this version can read.
Manifest parse_manifest(const std::string& text, const std::filesystem::path& name);

/// Returns nothing if the file does not exist, and an empty string if it is not a regular file or
/// exceeds max_manifest_bytes. Throws Failure if it cannot be read.
std::optional<std::string> read_manifest_text(const std::filesystem::path& path);

/// `bake` is a manifest, or the directory that has one.
std::filesystem::path find_manifest(const std::filesystem::path& bake);

/// Throws if there is none.
Manifest read_manifest(const std::filesystem::path& path);

/// The output pattern of the manifest at `path`.
OutputPattern get_output_pattern(const Manifest& manifest, const std::filesystem::path& path);

}  // namespace ocean
