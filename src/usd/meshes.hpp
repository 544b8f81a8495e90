// The stage's two meshes. Their points are along U, along V and up, in metres.
#pragma once

#include <glm/vec2.hpp>

#include "usd/moving_mesh.hpp"
#include "usd/usda_writer.hpp"

namespace ocean {

struct Region {
    glm::dvec2 low;
    glm::dvec2 high;
    glm::ivec2 points;

    shader_graph::Column list_rest_positions() const;
};

/// The transform that takes a mesh to the stage's axes and units.
struct StageTransform {
    bool is_y_up;
    double scale;
};

struct Motion {
    const Region& region;
    const Frames& frames;
    const std::vector<MeshFrame>& meshes;
    int threads;
};

/// A flat grid to the horizon, for `material` to displace.
void write_surface(UsdaWriter& usda, const BakeReader& reader, const Region& region,
                   const StageTransform& transform, const std::string& material);
void write_mesh(UsdaWriter& usda, const BakeReader& reader, const Motion& motion,
                const StageTransform& transform, const std::string& material);

}  // namespace ocean
