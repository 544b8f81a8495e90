// Evaluates the shader graph on the CPU.
#pragma once

#include <span>

#include "shader_graph/graph.hpp"

namespace ocean::shader_graph {

/// One value per point, or a single value for all. A scalar is stored in all three components.
using Column = std::vector<Triple>;
using Arguments = std::vector<std::span<const Triple>>;

Column evaluate_node(const Node& node, const Arguments& args);

/// Returns the graph's outputs. `evaluate_input` evaluates inputs, uniforms and texture reads.
std::vector<Column> evaluate_graph(
    const Graph& graph, const std::function<Column(const Node&, const Arguments&)>& evaluate_input);

}  // namespace ocean::shader_graph
