#include "shader_graph/glsl_backend.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include "base/text.hpp"

namespace ocean::shader_graph {
namespace {

std::string emit_expression(const Node& node, const std::vector<std::string>& args,
                            const InputEmitter& emit_input) {
    static const std::map<std::string, std::string> formats{
        {"add", "{} + {}"},
        {"subtract", "{} - {}"},
        {"multiply", "{} * {}"},
        {"divide", "{} / {}"},
        {"minimum", "min({}, {})"},
        {"maximum", "max({}, {})"},
        {"exceeds", "float({} > {})"},
        // GLSL leaves both open below 0, where rounding can take them.
        {"power", "pow(max({}, 1e-30), {})"},
        {"sqrt", "sqrt(max({}, 0.0))"},
        {"fract", "fract({})"},
        {"dot", "dot({}, {})"},
        {"smoothstep", "smoothstep({}, {}, {})"},
        {"join", "vec3({}, {}, {})"},
        {"splat", "vec3({})"}};
    if (node.op == "constant") {
        return node.is_vector ? fmt::format("vec3({:.9e})", fmt::join(node.value, ", "))
                              : fmt::format("{:.9e}", node.value[0]);
    }
    if (node.op == "given") return node.resource.name;
    if (node.op == "part") return fmt::format("{}[{}]", args[0], static_cast<int>(node.value[0]));
    if (!formats.contains(node.op)) return emit_input(node, args);
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& arg : args) store.push_back(arg);
    return fmt::vformat(formats.at(node.op), store);
}

}  // namespace

std::string emit_function(std::string_view declaration, const Configuration& configuration,
                          const InputEmitter& emit_input) {
    std::vector<std::string> outputs;
    for (const std::string_view parameter :
         split(split(split(declaration, '(').back(), ')').front(), ',')) {
        if (trim(parameter).starts_with("out ")) outputs.emplace_back(split(parameter, ' ').back());
    }
    const Graph graph = specialise(outputs, configuration);
    std::string text = fmt::format("{} {{\n", declaration);
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const Node& node = graph.nodes[i];
        std::vector<std::string> args;
        for (const int arg : node.args) args.push_back(fmt::format("t{}", arg));
        text += fmt::format("{} t{} = {};\n", node.is_vector ? "vec3" : "float", i,
                            emit_expression(node, args, emit_input));
    }
    for (std::size_t i = 0; i < outputs.size(); ++i)
        text += fmt::format("{} = t{};\n", outputs[i], graph.outputs[i]);
    return text + "}\n";
}

}  // namespace ocean::shader_graph
