// Emits the shader graph as GLSL.
#pragma once

#include "shader_graph/graph.hpp"

namespace ocean::shader_graph {

/// Returns the expression for a texture read or a uniform, from the names of its arguments.
using InputEmitter = std::function<std::string(const Node&, const std::vector<std::string>& args)>;

/// Emits the definition for a declaration such as `void name(vec3 rest, float width, out vec3
/// normal)`. Each parameter is named after an input or an output of the graph.
std::string emit_function(std::string_view declaration, const Configuration& configuration,
                          const InputEmitter& emit_input);

}  // namespace ocean::shader_graph
