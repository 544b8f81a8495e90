#include "usd/material.hpp"

namespace ocean {
namespace {

struct Type {
    std::string_view materialx;
    std::string_view usd;
};
constexpr Type float_type{"float", "float"};
constexpr Type vector2_type{"vector2", "float2"};
constexpr Type vector3_type{"vector3", "float3"};
constexpr Type colour_type{"color3", "color3f"};
constexpr Type shader_type{"", "token"};

// A literal, or the path of an attribute in angle brackets.
struct Value {
    Type type;
    std::string text;
    double path_count = 0;  ///< As in MaterialCost.

    bool is_literal() const { return !text.starts_with('<'); }
};
using Inputs = std::vector<std::pair<std::string_view, Value>>;

Value make_literal(double x) {
    return {float_type, format_usd_value({x, x, x}, false)};
}

// About the angle of a pixel, in radians.
constexpr double pixel_angle = 0.001;
// The inputs of standard_surface that standard.py defines, but for the normal.
constexpr std::array surface_inputs{"base_color",   "specular",           "specular_roughness",
                                    "transmission", "transmission_color", "emission_color"};

class MaterialWriter {
public:
    MaterialWriter(UsdaWriter& usda, const BakeReader& reader, const MaterialRequest& request)
        : usda_(usda), reader_(reader), request_(request) {}

    MaterialCost write() {
        add_controls();
        const Value st = add_node("texcoord_vector2", vector2_type, {});
        inputs_["rest"] = add_node("combine3_vector3", vector3_type,
                                   {{"in1", emit_component(st, 0)},
                                    {"in2", emit_component(st, 1)},
                                    {"in3", make_literal(0)}});
        // No pixel's width fades the displacement, since the renderer decides how finely to dice.
        const Value offset = add_graph({"displacement"}, {{"width", 0}}).front();
        add_view(offset);

        std::vector<std::string> names{"foam", "wetness", "standard_normal"};
        for (const char* name : surface_inputs) names.push_back(fmt::format("standard_{}", name));
        const std::vector<Value> values = add_graph(names, {{"shades", 0}});
        Inputs inputs{{"base", make_literal(1)},
                      {"specular_IOR", make_literal(1.333)},
                      {"transmission_depth", make_literal(1)},
                      {"emission", make_literal(1)}};
        for (std::size_t i = 0; i < surface_inputs.size(); ++i)
            inputs.emplace_back(surface_inputs[i],
                                values[3 + i].type.usd == float_type.usd
                                    ? values[3 + i]
                                    : emit_conversion(values[3 + i], colour_type));
        if (const shader_graph::Resource map{"cascade", 0, "normal"};
            reader_.find_source(map) && !request_.is_omitted(map)) {
            const Value transformed = add_node("transformnormal_vector3", vector3_type,
                                               {{"in", values[2]},
                                                {"fromspace", {{"", "string"}, R"("object")"}},
                                                {"tospace", {{"", "string"}, R"("world")"}}});
            inputs.emplace_back("normal",
                                add_node("normalize_vector3", vector3_type, {{"in", transformed}}));
        }
        const Value surface =
            add_node("standard_surface_surfaceshader", shader_type, inputs, "Surface");
        const Value displacement = add_node("displacement_vector3", shader_type,
                                            {{"displacement", offset}}, "Displacement");
        add_node("dot_float", float_type, {{"in", values[0]}}, "Foam");
        add_node("dot_float", float_type, {{"in", values[1]}}, "Wetness");
        usda_.write_line("token outputs:mtlx:surface.connect = {}", surface.text);
        usda_.write_line("token outputs:mtlx:displacement.connect = {}", displacement.text);
        return {image_count_, surface.path_count + displacement.path_count};
    }

private:
    void add_controls() {
        const Json& look = reader_.get_json()["look"];
        const auto add_control = [&](const char* name, Type type,
                                     const shader_graph::Triple& value) {
            usda_.write_line("{} inputs:{} = {}", type.usd, name,
                             format_usd_value(value, type.usd != float_type.usd));
            inputs_[name] = {type, fmt::format("<{}.inputs:{}>", request_.prim, name), 1};
        };
        add_control("colour", colour_type, look["colour"]);
        add_control("clarity", float_type, {look["clarity"]});
        add_control("transparency", float_type, {0});
        add_control("foam_colour", colour_type, {0.77, 0.82, 0.82});
        for (const char* name : {"foam_amount", "foam_sharpness", "crest_glow"})
            add_control(name, float_type, {1});
        add_control("visibility", float_type, {look["visibility"]});
        add_control("haze_colour", colour_type, {0.45, 0.55, 0.64});
        add_control("camera_height", float_type, {5 + reader_.get_displacement_bound()});
        for (auto& [name, value] : inputs_) {
            if (value.type.usd == colour_type.usd) value = emit_conversion(value, vector3_type);
        }
    }

    // MaterialX gives the direction of view and no distance, so that follows from the camera's
    // height.
    void add_view(const Value& displacement) {
        constexpr double least_elevation = 1e-4;
        const Value incident = add_node("viewdirection_vector3", vector3_type,
                                        {{"space", {{"", "string"}, R"("world")"}}});
        const Value local = add_node("transformvector_vector3", vector3_type,
                                     {{"in", incident},
                                      {"fromspace", {{"", "string"}, R"("world")"}},
                                      {"tospace", {{"", "string"}, R"("object")"}}});
        inputs_["height"] = emit_component(displacement, 2);
        inputs_["to_eye"] =
            emit_binary("multiply", add_node("normalize_vector3", vector3_type, {{"in", local}}),
                        {vector3_type, "(-1, -1, -1)"});
        const Value elevation =
            add_node("absval_float", float_type, {{"in", emit_component(inputs_["to_eye"], 2)}});
        inputs_["range"] =
            emit_binary("divide", inputs_["camera_height"],
                        emit_binary("max", elevation, make_literal(least_elevation)));
        inputs_["width"] = emit_binary("multiply", inputs_["range"], make_literal(pixel_angle));
    }

    std::vector<Value> add_graph(const std::vector<std::string>& outputs,
                                 std::map<std::string, double> constant_inputs) {
        const shader_graph::Graph graph = shader_graph::specialise(
            outputs, reader_.make_configuration(std::move(constant_inputs), request_.is_omitted));
        std::vector<Value> values;
        for (const shader_graph::Node& graph_node : graph.nodes) {
            std::vector<Value> args;
            args.reserve(graph_node.args.size());
            for (const int arg : graph_node.args) args.push_back(values[arg]);
            values.push_back(emit_node(graph_node, args));
        }
        std::vector<Value> results;
        results.reserve(outputs.size());
        for (const int output : graph.outputs) results.push_back(values[output]);
        return results;
    }

    Value emit_node(const shader_graph::Node& graph_node, const std::vector<Value>& args) {
        const std::string& op = graph_node.op;
        const Type type = graph_node.is_vector ? vector3_type : float_type;
        if (op == "constant")
            return {type, format_usd_value(graph_node.value, graph_node.is_vector)};
        if (op == "given") return inputs_.at(graph_node.resource.name);
        if (op == "figure") return emit_uniform(graph_node.resource, type);
        if (op == "read") return emit_texture_read(graph_node.resource, args[0]);
        if (op == "part") return emit_component(args[0], static_cast<int>(graph_node.value[0]));
        if (op == "splat") return emit_conversion(args[0], vector3_type);
        if (op == "join")
            return add_node("combine3_vector3", vector3_type,
                            {{"in1", args[0]}, {"in2", args[1]}, {"in3", args[2]}});
        if (op == "dot")
            return add_node("dotproduct_vector3", float_type, {{"in1", args[0]}, {"in2", args[1]}});
        if (op == "smoothstep")
            return add_node("smoothstep_float", float_type,
                            {{"low", args[0]}, {"high", args[1]}, {"in", args[2]}});
        if (op == "exceeds")
            return add_node("ifgreater_float", float_type,
                            {{"value1", args[0]},
                             {"value2", args[1]},
                             {"in1", make_literal(1)},
                             {"in2", make_literal(0)}});
        if (op == "fract")
            return emit_binary("subtract", args[0],
                               add_node("floor_float", float_type, {{"in", args[0]}}));
        // Rounding can take these two below 0, where they have no value.
        if (op == "sqrt")
            return add_node("sqrt_float", float_type,
                            {{"in", emit_binary("max", args[0], make_literal(0))}});
        if (op == "power")
            return emit_binary(
                op,
                args[0].is_literal() ? args[0] : emit_binary("max", args[0], make_literal(1e-30)),
                args[1]);
        return emit_binary(op.ends_with("imum") ? op.substr(0, 3) : op, args[0], args[1]);
    }

    Value emit_uniform(const shader_graph::Resource& resource, Type type) {
        const auto format_at = [&](int frame) {
            return format_usd_value(reader_.get_uniform(resource, frame),
                                    type.usd == vector3_type.usd);
        };
        const std::string first = format_at(request_.frames.front());
        if (std::ranges::all_of(request_.frames,
                                [&](int frame) { return format_at(frame) == first; }))
            return {type, first};
        return add_node(fmt::format("constant_{}", type.materialx), type, {}, "",
                        fmt::format("{} {} {}", resource.index, resource.name, resource.map), [&] {
                            usda_.write_animated(fmt::format("{} inputs:value", type.usd),
                                                 request_.frames, !resource.map.empty(), format_at);
                        });
    }

    Value emit_texture_read(const shader_graph::Resource& map, const Value& coordinates) {
        const BakeReader::Source source = reader_.find_source(map).value();
        const Value wrap{{"", "string"}, source.is_periodic ? R"("periodic")" : R"("clamp")"};
        const auto file = [&](int frame) {
            return format_asset_path(source.path(frame), request_.directory);
        };
        const std::span frames =
            std::span(request_.frames).first(source.is_static ? 1 : request_.frames.size());
        Value texel = add_node(source.is_grey ? "image_float" : "image_vector3",
                               source.is_grey ? float_type : vector3_type,
                               {{"texcoord", emit_conversion(coordinates, vector2_type)},
                                {"uaddressmode", wrap},
                                {"vaddressmode", wrap}},
                               "", file(frames.front()), [&] {
                                   usda_.write_animated("asset inputs:file", frames, true, file);
                               });
        if (source.components == BakeReader::Source().components) return texel;
        Inputs parts;
        for (const auto& [channel, factor] : source.components) {
            const Value value = source.is_grey ? texel : emit_component(texel, channel);
            parts.emplace_back(
                std::array{"in1", "in2", "in3"}[parts.size()],
                factor == 1 ? value : emit_binary("multiply", value, make_literal(factor)));
        }
        return add_node("combine3_vector3", vector3_type, parts);
    }

    Value emit_binary(const std::string& op, const Value& a, const Value& b) {
        return add_node(fmt::format("{}_{}", op, a.type.materialx), a.type,
                        {{"in1", a}, {"in2", b}});
    }

    Value emit_component(const Value& vector, int index) {
        return add_node(fmt::format("extract_{}", vector.type.materialx), float_type,
                        {{"in", vector}, {"index", {{"", "int"}, std::to_string(index)}}});
    }

    Value emit_conversion(const Value& value, Type type) {
        return add_node(fmt::format("convert_{}_{}", value.type.materialx, type.materialx), type,
                        {{"in", value}});
    }

    // Each is written once. `more` writes inputs that change, which `tag` tells from any others.
    Value add_node(
        const std::string& definition, Type type, const Inputs& inputs, std::string name = "",
        const std::string& tag = "", const std::function<void()>& write_animated_inputs = [] {}) {
        std::vector<std::string> lines{
            fmt::format(R"(uniform token info:id = "ND_{}")", definition)};
        for (const auto& [input, value] : inputs)
            lines.push_back(fmt::format("{} inputs:{}{} = {}", value.type.usd, input,
                                        value.is_literal() ? "" : ".connect", value.text));
        double path_count = 0;
        for (const auto& [input, value] : inputs) path_count += value.path_count;
        path_count = std::max(path_count, 1.0);
        std::string& path = paths_[fmt::format("{} {} {}", name, tag, fmt::join(lines, " "))];
        if (!path.empty()) return {type, path, path_count};
        if (definition.starts_with("image")) ++image_count_;
        if (name.empty())
            name = fmt::format("{}_{}", definition.substr(0, definition.find('_')), paths_.size());
        usda_.write_block(fmt::format(R"(def Shader "{}")", name), [&] {
            for (const std::string& line : lines) usda_.write_line("{}", line);
            write_animated_inputs();
            usda_.write_line("{} outputs:out", type.usd);
        });
        return {type, path = fmt::format("<{}/{}.outputs:out>", request_.prim, name), path_count};
    }

    UsdaWriter& usda_;
    const BakeReader& reader_;
    const MaterialRequest& request_;
    std::map<std::string, Value> inputs_;
    std::map<std::string, std::string> paths_;
    int image_count_ = 0;
};

}  // namespace

MaterialCost measure_materialx(const BakeReader& reader, const BakeReader::MapFilter& is_omitted) {
    UsdaWriter discarded([](std::string_view) {});
    // Two frames give a node to each value that changes.
    const Frames frames = merge_frames({reader.get_frames().front()}, {reader.get_frames().back()});
    return MaterialWriter(discarded, reader, {"", frames, "/", is_omitted}).write();
}

void write_materialx(UsdaWriter& usda, const BakeReader& reader, const MaterialRequest& request) {
    MaterialWriter(usda, reader, request).write();
}

}  // namespace ocean
