#include "shader_graph/graph.hpp"

#include <algorithm>
#include <cmath>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "shader_graph/cpu_backend.hpp"

namespace ocean::shader_graph {
namespace {

const Json& get_source_graph() {
    static const Json graph = Json::parse(get_embedded_files().at("model.json"));
    return graph;
}

class Specialiser {
public:
    explicit Specialiser(const Configuration& configuration) : configuration_(configuration) {}

    int specialise_node(int index, int cascade, int layer) {
        const std::tuple key(index, cascade, layer);
        if (!memo_.contains(key))
            memo_[key] = build_node(get_source_graph()["terms"][index], cascade, layer);
        return memo_[key];
    }

    /// Copies a node and its dependencies into `graph`.
    int copy_reachable(int index, Graph& graph) {
        if (copied_.contains(index)) return copied_[index];
        Node node = nodes_[index];
        for (int& arg : node.args) arg = copy_reachable(arg, graph);
        graph.nodes.push_back(node);
        return copied_[index] = static_cast<int>(graph.nodes.size()) - 1;
    }

private:
    int intern(const Node& node) {
        const auto [found, is_new] = indices_.emplace(node, nodes_.size());
        if (is_new) nodes_.push_back(node);
        return found->second;
    }

    int make_constant(bool is_vector, double x) {
        return intern({"constant", is_vector, {}, {x, x, x}});
    }

    bool is_constant(int index, double x) const {
        return nodes_[index].op == "constant" && nodes_[index].value == Triple{x, x, x};
    }

    int fold_constants(const Node& node) {
        const std::string& op = node.op;
        const int first = node.args.front();
        const int last = node.args.back();
        std::vector<Column> constants;
        for (const int arg : node.args) {
            if (nodes_[arg].op == "constant") constants.push_back({nodes_[arg].value});
        }
        if (constants.size() == node.args.size())
            return intern({"constant",
                           node.is_vector,
                           {},
                           evaluate_node(node, {constants.begin(), constants.end()}).front()});
        if ((op == "multiply" || op == "dot") && (is_constant(first, 0) || is_constant(last, 0)))
            return make_constant(node.is_vector, 0);
        if ((op == "add" || op == "subtract") && is_constant(last, 0)) return first;
        if ((op == "multiply" || op == "divide") && is_constant(last, 1)) return first;
        if ((op == "add" && is_constant(first, 0)) || (op == "multiply" && is_constant(first, 1)))
            return last;
        return intern(node);
    }

    int build_node(const Json& row, int cascade, int layer) {
        Node node{row[0], row[1]};
        const std::string& op = node.op;
        const Json& detail = row[3];
        if (op == "constant" || op == "part") {
            for (std::size_t i = 0; i < 3; ++i) node.value[i] = detail[i % detail.size()];
        } else if (op == "given") {
            node.resource.name = detail[0];
            if (configuration_.constant_inputs.contains(node.resource.name))
                return make_constant(node.is_vector,
                                     configuration_.constant_inputs.at(node.resource.name));
        } else if (!detail.empty()) {
            const int index = detail[0] == "layer" ? layer : detail[0] == "cascade" ? cascade : 0;
            node.resource = {detail[0], index, detail.size() > 1 ? detail[1] : "",
                             detail.size() > 2 ? detail[2] : ""};
        }
        if (op == "has") return make_constant(false, configuration_.has_map(node.resource) ? 1 : 0);
        if (op == "number") return make_constant(false, node.resource.index);
        if (op == "read" && !configuration_.has_map(node.resource)) return make_constant(true, 0);
        if (op == "total" || op == "product") {
            const bool is_layer_loop = node.resource.owner == "layer";
            int found = make_constant(node.is_vector, op == "total" ? 0 : 1);
            for (int i = 0;
                 i < (is_layer_loop ? configuration_.layer_count : configuration_.cascade_count);
                 ++i) {
                const int element = specialise_node(row[2][0], is_layer_loop ? cascade : i,
                                                    is_layer_loop ? i : layer);
                found = fold_constants(
                    {op == "total" ? "add" : "multiply", node.is_vector, {found, element}});
            }
            return found;
        }
        for (const int arg : row[2]) node.args.push_back(specialise_node(arg, cascade, layer));
        return node.args.empty() || op == "read" ? intern(node) : fold_constants(node);
    }

    const Configuration& configuration_;
    std::vector<Node> nodes_;
    std::map<Node, int> indices_;
    std::map<std::tuple<int, int, int>, int> memo_;
    std::map<int, int> copied_;
};

}  // namespace

Graph specialise(const std::vector<std::string>& outputs, const Configuration& configuration) {
    Specialiser specialiser(configuration);
    Graph graph;
    for (const std::string& name : outputs) {
        graph.outputs.push_back(specialiser.copy_reachable(
            specialiser.specialise_node(get_source_graph()["outputs"].at(name), 0, 0), graph));
    }
    return graph;
}

}  // namespace ocean::shader_graph
