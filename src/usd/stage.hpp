// A bake as one USD file: a surface to the horizon with its material, and a mesh that moves.
#pragma once

#include <glm/vec2.hpp>

#include "usd/bake_reader.hpp"

namespace ocean {

struct StageRequest {
    std::filesystem::path file;
    /// In metres: the least corner and the greatest. What is not given follows from the sea.
    std::optional<std::array<glm::dvec2, 2>> region;
    std::optional<double> spacing;
    std::optional<Frames> frames;  ///< Of the moving mesh.
    bool overwrite = false;
    int threads = 1;
};

struct StageResult {
    std::array<glm::dvec2, 2> region;
    glm::ivec2 points;
    std::size_t frames;
    std::uint64_t bytes;
    std::filesystem::path mesh_file;  ///< The same stage with the variant form = mesh.
    std::string warning;              ///< Empty if there is none.
};

/// Replaces only an unedited file that it wrote itself, unless `request.overwrite` is true.
StageResult write_stage(const BakeReader& reader, const StageRequest& request);

}  // namespace ocean
