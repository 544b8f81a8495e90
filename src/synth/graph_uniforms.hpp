// The values of the shader graph's uniforms, computed from a sea.
#pragma once

#include <glm/vec3.hpp>

#include "shader_graph/graph.hpp"
#include "synth/layer.hpp"

namespace ocean {

/// A scalar is returned in x. `get_state` gives the frame's state, and is called only if needed.
glm::dvec3 get_uniform_value(const shader_graph::Resource& uniform, const Sea& sea,
                             std::span<const Layer> layers, int frame,
                             const std::function<const SeaState&()>& get_state);

}  // namespace ocean
