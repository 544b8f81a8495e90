// The shader graph of the surface and the look, specialised for one bake. It is defined in
// scripts/blender/ocean_bake/model, whose language.py documents each operator.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ocean::shader_graph {

using Triple = std::array<double, 3>;

/// A map or a uniform of the bake, or of one of its cascades or layers.
struct Resource {
    std::string owner;  ///< "bake", "cascade" or "layer".
    int index = 0;
    std::string name;
    std::string map = {};  ///< For a window uniform: the map that it belongs to.

    auto operator<=>(const Resource&) const = default;
};

struct Node {
    std::string op;
    bool is_vector = false;
    std::vector<int> args = {};  ///< Indices of earlier nodes.
    Triple value =
        {};  ///< A constant's value, with a scalar in all components; or a component index.
    Resource resource = {};  ///< For a texture read or a uniform; for an input, only its name.

    auto operator<=>(const Node&) const = default;
};

struct Configuration {
    int cascade_count;
    int layer_count;
    std::function<bool(const Resource& map)> has_map;
    std::map<std::string, double> constant_inputs;  ///< Inputs that are folded to constants.
};

struct Graph {
    /// The nodes that the outputs depend on, deduplicated, with loops unrolled.
    std::vector<Node> nodes;
    std::vector<int> outputs;
};

Graph specialise(const std::vector<std::string>& outputs, const Configuration& configuration);

}  // namespace ocean::shader_graph
