#include "synth/surface.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/error.hpp"
#include "foam/grids.hpp"
#include "gl/context.hpp"
#include "synth/graph_uniforms.hpp"

namespace ocean {

Surface::Surface(SceneEvaluator& evaluator, const std::vector<std::string_view>& maps,
                 bool is_filtered)
    : evaluator_(evaluator), sea_(evaluator.synthesizer.sea), is_filtered_(is_filtered) {
    const auto add_static_texture = [&](const StaticTexture& static_texture) {
        add_texture("bake", 0, static_texture.map, static_texture.resolution,
                    static_texture.resolution);
        upload_planes(textures_.back(), evaluator.synthesizer.get_static_texture(static_texture),
                      static_texture.resolution, static_texture.resolution, 0);
    };
    std::vector<const Map*> stored_maps{&get_shelter_map()};
    if (is_filtered) stored_maps.push_back(&get_traces_map());
    for (const std::string_view name : maps) stored_maps.push_back(find_map(name));
    for (const Cascade& cascade : sea_.cascades) {
        for (const Map* map : stored_maps) {
            if (map == &get_shelter_map() || map == &get_traces_map() ||
                (map->has_trait(Map::foam) && cascade.index != get_breaking_grid(sea_).index))
                continue;
            add_texture("cascade", cascade.index, *map, cascade.resolution, cascade.resolution);
            if (map->has_trait(Map::foam)) add_static_texture(get_lace_texture());
        }
    }
    if (sea_.variation > 0) add_static_texture(get_variation_texture());
    for (const Map* map : stored_maps) {
        glm::ivec2 size(0);
        for (const Layer& layer : evaluator.layers) {
            if (const LayerGrid* layer_grid = layer.find_grid(*map))
                size = glm::max(size, {layer_grid->width, layer_grid->height});
        }
        if (size.x > 0) add_texture("layer", 0, *map, size.x, size.y);
    }
    require_sampler_units();
}

// A drawn surface shares its shader stages with up to two textures of the preview's own.
void Surface::require_sampler_units() const {
    const std::size_t required = textures_.size() + (is_filtered_ ? 2 : 0);
    for (const GLenum stage :
         is_filtered_
             ? std::vector<GLenum>{GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, GL_MAX_TEXTURE_IMAGE_UNITS}
             : std::vector<GLenum>{GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS}) {
        GLint limit = 0;
        glGetIntegerv(stage, &limit);
        if (std::cmp_less_equal(required, limit)) continue;
        throw DeviceError(
            "this sea needs {} textures in one shader, and the device allows {}. Use --device "
            "software, or fewer cascades.",
            required, limit);
    }
}

void Surface::add_texture(const std::string& owner, int index, const Map& map, int width,
                          int height) {
    const bool has_mipmaps = is_filtered_ && owner != "bake";

    const int levels =
        has_mipmaps ? std::bit_width(static_cast<unsigned>(std::min(width, height))) : 1;
    gl::Handle texture =
        gl::make_texture(GL_RGBA32F, width, height, levels,
                         owner == "layer" ? static_cast<int>(evaluator_.layers.size()) : 0);
    gl::set_linear_filter(texture, owner == "layer" ? GL_CLAMP_TO_BORDER : GL_REPEAT, has_mipmaps);
    if (owner == "layer") glClearTexImage(texture.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
    const std::string name(map.name == "normal" ? "slope" : map.name);
    textures_.push_back({{owner, index, name}, &map, width, height, std::move(texture)});
}

const Surface::Texture* Surface::find_texture(const shader_graph::Resource& resource) const {
    const bool is_layer = resource.owner == "layer";
    const auto found = std::ranges::find(
        textures_,
        shader_graph::Resource{resource.owner, is_layer ? 0 : resource.index, resource.name},
        &Texture::resource);
    if (found == textures_.end()) return nullptr;
    return !is_layer || evaluator_.layers[resource.index].find_grid(*found->map) != nullptr
               ? &*found
               : nullptr;
}

void Surface::upload_planes(const Texture& texture, Planes planes, int width, int height,
                            int slice) {
    for (int unit = 0; unit < 3; ++unit) planes[unit].bind_for_reading(unit);
    const gl::Program& program = programs_.get(
        "synth/texture_upload.comp", {{"SLOPES", texture.resource.name == "slope" ? 1 : 0}});
    // Through a buffer that stays in the cache: llvmpipe is slow to store to an image.
    rows_.bind_for_writing(0, 0, rows_.size());
    const int step = static_cast<int>(rows_.size()) / (4 * width) / 16 * 16;
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, rows_.id());
    for (int y = 0; y < height; y += step) {
        const int count = std::min(step, height - y);
        program.set_uniforms(glsl::TextureUpload{width / 4, height - 1 - y});
        program.dispatch(width / 4 * count);
        if (texture.resource.owner == "layer") {
            glTextureSubImage3D(texture.handle.id(), 0, 0, y, slice, width, count, 1, GL_RGBA,
                                GL_FLOAT, nullptr);
        } else {
            glTextureSubImage2D(texture.handle.id(), 0, 0, y, width, count, GL_RGBA, GL_FLOAT,
                                nullptr);
        }
        // Some drivers let the next rows overwrite the buffer before it has been read.
        glFinish();
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Planes Surface::get_scratch_planes(std::size_t texels) {
    std::vector<gl::Buffer>& planes = planes_[texels];
    while (planes.size() < 3) planes.emplace_back(texels);
    return planes;
}

void Surface::set_frame(int frame) {
    set_frame(frame, [&](const Map& map, int cascade, Planes planes) {
        evaluator_.synthesizer.render(map, cascade, frame, planes);
        return true;
    });
}

void Surface::set_frame(int frame, const Renderer& render) {
    frame_ = frame;
    for (Texture& texture : textures_) {
        if (texture.resource.owner != "cascade") continue;
        const Planes planes = get_scratch_planes(std::size_t{1} * texture.width * texture.height);
        if (render(*texture.map, texture.resource.index, planes)) {
            upload_planes(texture, planes, texture.width, texture.height, 0);
            texture.is_zero = false;
        } else if (!std::exchange(texture.is_zero, true)) {
            glClearTexImage(texture.handle.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
        }
    }
    for (int index = 0; index < std::ssize(evaluator_.layers); ++index) {
        for (const Texture& texture : textures_) {
            const LayerGrid* layer_grid = evaluator_.layers[index].find_grid(*texture.map);
            if (texture.resource.owner != "layer" || layer_grid == nullptr) continue;
            evaluator_.render_layer(index, *texture.map, frame,
                                    get_scratch_planes(layer_grid->count_texels()));
            upload_planes(texture, get_scratch_planes(layer_grid->count_texels()),
                          layer_grid->width, layer_grid->height, index);
        }
    }
    for (const Texture& texture : textures_) {
        if (is_filtered_ && texture.resource.owner != "bake")
            glGenerateTextureMipmap(texture.handle.id());
    }
}

std::string Surface::get_uniform_slot(const shader_graph::Resource& uniform) {
    const auto index = std::ranges::find(uniforms_, uniform) - uniforms_.begin();
    if (index == std::ssize(uniforms_)) uniforms_.push_back(uniform);
    return fmt::format("graph_uniforms.values[{}]", index);
}

// Scene values are uniforms, so that one program serves all seas with the same structure.
std::string Surface::emit_input(const shader_graph::Node& node,
                                const std::vector<std::string>& args) {
    const shader_graph::Resource& resource = node.resource;
    if (node.op == "figure") {
        return get_uniform_slot(resource) + (node.is_vector ? ".xyz" : ".x");
    }
    const auto unit = find_texture(resource) - textures_.data();
    const bool is_layer = resource.owner == "layer";
    const std::string sizes =
        get_uniform_slot({resource.owner, resource.index, "texture", resource.name});
    return fmt::format("textureLod(map{}, {}, {}).xyz", unit,
                       is_layer
                           ? fmt::format("vec3({}.xy * {}.xy, {})", args[0], sizes, resource.index)
                           : args[0] + ".xy",
                       is_filtered_ && resource.owner != "bake"
                           ? fmt::format("log2(max({}, 1e-9) / {}.z)", args[1], sizes)
                           : "0.0");
}

// In x and y, the fraction of its texture that a map fills; in z, the texel size in metres.
glm::dvec3 Surface::get_texture_uniform(const shader_graph::Resource& uniform) const {
    const Texture& texture = *find_texture({uniform.owner, uniform.index, uniform.map});
    if (uniform.owner != "layer") return {1, 1, sea_.cascades[uniform.index].size / texture.width};
    const LayerGrid& layer_grid = *evaluator_.layers[uniform.index].find_grid(*texture.map);
    const Window window = layer_grid.get_window(frame_);
    return {1.0 * layer_grid.width / texture.width, 1.0 * layer_grid.height / texture.height,
            (window[2] - window[0]) / layer_grid.width};
}

gl::Program Surface::build_program(const std::vector<std::string>& paths,
                                   const gl::Defines& defines) {
    const shader_graph::Configuration configuration{
        static_cast<int>(sea_.cascades.size()),
        static_cast<int>(evaluator_.layers.size()),
        [&](const shader_graph::Resource& map) { return find_texture(map) != nullptr; },
        {{"filters", 1},
         {"shades", is_filtered_ ? 1 : 0},
         {"wild", 1},
         {"jitter", 0.5},
         {"contact", 0},
         {"foam_amount", 1},
         {"foam_sharpness", 1},
         {"crest_glow", 1}}};
    std::string samplers;
    for (std::size_t unit = 0; unit < textures_.size(); ++unit) {
        samplers += fmt::format("layout(binding = {0}) uniform sampler2D{1} map{0};\n", unit,
                                textures_[unit].resource.owner == "layer" ? "Array" : "");
    }
    std::vector<gl::Program::Stage> stages;
    for (const std::string& path : paths) {
        std::string& text = stages.emplace_back(gl::Program::load_stage(path)).text;
        constexpr std::string_view marker = "\nMODEL ";
        std::string definitions;
        for (std::size_t offset = 0; (offset = text.find(marker, offset)) != std::string::npos;) {
            offset += marker.size();
            definitions += shader_graph::emit_function(
                text.substr(offset, text.find(';', offset) - offset), configuration,
                [&](const auto& node, const auto& args) { return emit_input(node, args); });
        }
        if (!definitions.empty()) text += samplers + definitions;
    }
    return {stages, defines};
}

void Surface::bind(const gl::Program& program) {
    std::optional<SeaState> cached_state;
    const auto get_state = [&]() -> const SeaState& {
        return cached_state ? *cached_state
                            : cached_state.emplace(evaluator_.synthesizer.waves.get_state(frame_));
    };
    glsl::GraphUniforms uniforms{};
    assert(uniforms_.size() <= glsl::MAX_GRAPH_UNIFORMS);
    for (std::size_t i = 0; i < uniforms_.size(); ++i) {
        const shader_graph::Resource& uniform = uniforms_[i];
        uniforms.values[i] = {
            uniform.name == "texture"
                ? get_texture_uniform(uniform)
                : get_uniform_value(uniform, sea_, evaluator_.layers, frame_, get_state),
            0};
    }
    program.set_uniforms(uniforms);
    for (std::size_t unit = 0; unit < textures_.size(); ++unit)
        glBindTextureUnit(unit, textures_[unit].handle.id());
}

std::vector<glsl::SurfacePoint> Surface::query_points(const std::vector<glm::vec2>& positions,
                                                      bool searches_folds) {
    constexpr std::size_t group = 8;
    std::vector<glsl::SurfacePoint> points((positions.size() + group - 1) / group * group);
    for (std::size_t i = 0; i < positions.size(); ++i) points[i].position = {positions[i], 0, 0};
    const auto bytes = static_cast<GLsizeiptr>(std::span(points).size_bytes());
    const gl::Buffer buffer(bytes / sizeof(float));
    glNamedBufferSubData(buffer.id(), 0, bytes, points.data());
    if (!probe_) probe_.emplace(build_program({"synth/probe.comp"}));
    const gl::Program& program = *probe_;
    program.set_uniforms(
        glsl::Folds{to_float(0.3 * evaluator_.synthesizer.waves.get_state().horizontal_bound / 7),
                    searches_folds ? 6 : 0});
    bind(program);
    buffer.bind_for_writing(0, 0, buffer.size());
    program.dispatch(static_cast<int>(points.size()));
    glGetNamedBufferSubData(buffer.id(), 0, bytes, points.data());
    gl::finish();
    points.resize(positions.size());
    for (const glsl::SurfacePoint& point : points) {
        if (!std::isfinite(point.position.z + point.normal.z + point.velocity.z))
            throw Failure(
                "the surface is not finite. Make the sea less extreme, or try another --device.");
    }
    return points;
}

}  // namespace ocean
