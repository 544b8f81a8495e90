// The sum of all cascades and layers on the device: its textures, programs that sample them, and
// point queries.
#pragma once

#include "shader_graph/glsl_backend.hpp"
#include "synth/scene_evaluator.hpp"

namespace ocean {

class Surface {
public:
    /// `maps` are the maps to store. If `is_filtered` is true, textures have mipmaps and are
    /// sampled by filter width.
    Surface(SceneEvaluator& evaluator, const std::vector<std::string_view>& maps, bool is_filtered);

    void set_frame(int frame);
    /// As set_frame(), with custom cascade maps. `render` fills the planes of one map, or returns
    /// false if they would all be 0.
    using Renderer = std::function<bool(const Map&, int cascade, Planes)>;
    void set_frame(int frame, const Renderer& render);

    /// Each function that a stage declares as `MODEL void name(...);` is generated from the shader
    /// graph; see emit_function().
    gl::Program build_program(const std::vector<std::string>& paths,
                              const gl::Defines& defines = {});
    /// Binds the current frame's textures and uniforms for such a program.
    void bind(const gl::Program& program);

    /// The surface point above each horizontal position, in metres. If `searches_folds` is true,
    /// the highest sheet of a fold is returned.
    std::vector<glsl::SurfacePoint> query_points(const std::vector<glm::vec2>& positions,
                                                 bool searches_folds = true);

private:
    /// One map of a cascade, a static texture, or one map of all layers as an array with a slice
    /// per layer.
    struct Texture {
        shader_graph::Resource resource;
        const Map* map;
        int width;
        int height;
        gl::Handle handle = {};
        bool is_zero = false;
    };

    void add_texture(const std::string& owner, int index, const Map& map, int width, int height);
    void require_sampler_units() const;
    const Texture* find_texture(const shader_graph::Resource& resource) const;
    void upload_planes(const Texture& texture, Planes planes, int width, int height, int slice);
    Planes get_scratch_planes(std::size_t texels);
    std::string emit_input(const shader_graph::Node& node, const std::vector<std::string>& args);
    std::string get_uniform_slot(const shader_graph::Resource& uniform);
    glm::dvec3 get_texture_uniform(const shader_graph::Resource& uniform) const;

    SceneEvaluator& evaluator_;
    const Sea& sea_;
    bool is_filtered_;
    int frame_ = 0;
    std::vector<Texture> textures_;
    std::vector<shader_graph::Resource> uniforms_;  ///< In the order of the uniform block.
    gl::Buffer rows_{std::size_t{4} * 16 * max_resolution};
    gl::ProgramCache programs_;
    std::optional<gl::Program> probe_;
    std::map<std::size_t, std::vector<gl::Buffer>> planes_;
};

}  // namespace ocean
