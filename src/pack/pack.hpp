// Turns a looping bake into what a game ships. docs/games.md has the format.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/json.hpp"

namespace ocean {

struct PackRequest {
    std::filesystem::path bake;  ///< A manifest, or its directory.
    std::filesystem::path directory;
    std::optional<int> frames;
    std::optional<int> resolution;  ///< The most that a frame keeps.
    bool as_exr = false;
    int threads = 1;
    std::function<void(const std::string&)> warn;
};

/// Returns the contents of pack.json. Throws InputError for a bake that does not loop, and Failure
/// for an incomplete one.
Json write_pack(const PackRequest& request);

}  // namespace ocean
