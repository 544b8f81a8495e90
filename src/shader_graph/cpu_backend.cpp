#include "shader_graph/cpu_backend.hpp"

#include <algorithm>
#include <cmath>

namespace ocean::shader_graph {

Column evaluate_node(const Node& node, const Arguments& args) {
    // Of the first, the middle and the last argument: one part of the result.
    using Operator = double (*)(const Triple&, const Triple&, const Triple&, std::size_t);
    static const std::map<std::string, Operator> operators{
        {"add", [](auto& a, auto&, auto& b, auto i) { return a[i] + b[i]; }},
        {"subtract", [](auto& a, auto&, auto& b, auto i) { return a[i] - b[i]; }},
        {"multiply", [](auto& a, auto&, auto& b, auto i) { return a[i] * b[i]; }},
        {"divide", [](auto& a, auto&, auto& b, auto i) { return a[i] / b[i]; }},
        {"minimum", [](auto& a, auto&, auto& b, auto i) { return std::min(a[i], b[i]); }},
        {"maximum", [](auto& a, auto&, auto& b, auto i) { return std::max(a[i], b[i]); }},
        {"exceeds", [](auto& a, auto&, auto& b, auto i) { return a[i] > b[i] ? 1.0 : 0.0; }},
        {"power", [](auto& a, auto&, auto& b, auto i) { return std::pow(a[i], b[i]); }},
        {"sqrt", [](auto& a, auto&, auto&, auto i) { return std::sqrt(a[i]); }},
        {"fract", [](auto& a, auto&, auto&, auto i) { return a[i] - std::floor(a[i]); }},
        {"splat", [](auto& a, auto&, auto&, auto i) { return a[i]; }},
        {"part", [](auto& a, auto&, auto&, auto i) { return a[i]; }},
        {"join", [](auto& a, auto& m, auto& b, auto i) { return Triple{a[0], m[0], b[0]}[i]; }},
        {"dot",
         [](auto& a, auto&, auto& b, auto) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }},
        {"smoothstep", [](auto& low, auto& high, auto& x, auto i) {
             const double t = std::clamp((x[i] - low[i]) / (high[i] - low[i]), 0.0, 1.0);
             return t * t * (3 - 2 * t);
         }}};
    const Operator apply = operators.at(node.op);
    Column result(std::ranges::max(args, {}, &std::span<const Triple>::size).size());
    for (std::size_t point = 0; point < result.size(); ++point) {
        const auto get_element = [&](std::span<const Triple> arg) -> const Triple& {
            return arg[arg.size() > 1 ? point : 0];
        };
        const auto compute_component = [&](std::size_t i) {
            return apply(get_element(args.front()), get_element(args[args.size() / 2]),
                         get_element(args.back()), i);
        };
        const double first = compute_component(static_cast<std::size_t>(node.value[0]));
        result[point] = node.is_vector ? Triple{first, compute_component(1), compute_component(2)}
                                       : Triple{first, first, first};
    }
    return result;
}

std::vector<Column> evaluate_graph(
    const Graph& graph,
    const std::function<Column(const Node&, const Arguments&)>& evaluate_input) {
    // A column is freed after its last reader is evaluated.
    std::vector<int> reader_counts(graph.nodes.size());
    for (const Node& node : graph.nodes) {
        for (const int arg : node.args) ++reader_counts[arg];
    }
    for (const int output : graph.outputs) ++reader_counts[output];
    std::vector<Column> columns;
    for (const Node& node : graph.nodes) {
        Arguments args;
        for (const int arg : node.args) args.emplace_back(columns[arg]);
        const bool is_input = args.empty() || node.op == "read";
        columns.push_back(node.op == "constant" ? Column{node.value}
                          : is_input            ? evaluate_input(node, args)
                                                : evaluate_node(node, args));
        for (const int arg : node.args) {
            if (--reader_counts[arg] == 0) columns[arg] = Column();
        }
    }
    std::vector<Column> outputs;
    outputs.reserve(graph.outputs.size());
    for (const int output : graph.outputs) outputs.push_back(columns[output]);
    return outputs;
}

}  // namespace ocean::shader_graph
