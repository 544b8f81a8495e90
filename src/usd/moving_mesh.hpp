// Displaces a grid of rest positions by evaluating the shader graph on a bake's files.
#pragma once

#include <glm/vec3.hpp>

#include "shader_graph/cpu_backend.hpp"
#include "usd/bake_reader.hpp"

namespace ocean {

struct MeshFrame {
    std::vector<glm::vec3> points;
    std::vector<glm::vec3> velocities;  ///< Per second of playback.
    std::vector<float> foam;
};

/// One mesh per frame, for ascending `frames`. On a frame that the bake lacks, velocities are 0.
std::vector<MeshFrame> displace_mesh(const BakeReader& reader, const shader_graph::Column& rest,
                                     const Frames& frames, int threads);

}  // namespace ocean
