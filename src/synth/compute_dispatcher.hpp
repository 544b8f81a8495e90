// Runs a layer's shaders on square grids, with the interface of synth/compose.glsl.
#pragma once

#include "synth/sea_inputs.hpp"
#include "synth/synthesizer.hpp"

namespace ocean {

inline std::vector<gl::Buffer> make_planes(std::size_t count, std::size_t float_count) {
    std::vector<gl::Buffer> planes;
    while (planes.size() < count) planes.emplace_back(float_count);
    return planes;
}

/// For planes that are not contiguous.
using PlaneList = std::vector<const gl::Buffer*>;

inline PlaneList list_planes(Planes first, Planes second = {}) {
    PlaneList list;
    for (const Planes planes : {first, second}) {
        for (const gl::Buffer& plane : planes) list.push_back(&plane);
    }
    return list;
}

class ComputeDispatcher {
public:
    explicit ComputeDispatcher(Synthesizer& source_synthesizer) : synthesizer(source_synthesizer) {}

    template <class... Blocks>
    void run_composed(const std::string& shader, gl::Defines defines, const Cascade& grid,
                      const PlaneList& inputs, const PlaneList& planes, const Blocks&... blocks) {
        defines.insert({{"PLANES", static_cast<int>(planes.size())},
                        {"INPUT_COUNT", static_cast<int>(inputs.size())},
                        {"GROUP_SIZE", 256}});
        const gl::Program& program = programs.get(shader, defines);
        program.set_uniforms(make_tile_uniforms(synthesizer.sea, grid), glsl::Part{}, blocks...);
        int unit = 0;
        for (const gl::Buffer* input_plane : inputs) input_plane->bind_for_reading(++unit);
        int binding = 0;
        for (const gl::Buffer* plane : planes) plane->bind_for_writing(binding++, 0, plane->size());
        program.dispatch(static_cast<int>(planes.front()->size() / 4));
    }

    /// Transforms `spectrum` into each plane, with a shader that includes fft/first_pass.glsl.
    template <class... Blocks>
    void run_transform(const std::string& shader, gl::Defines defines, const Cascade& grid,
                       const gl::Buffer& spectrum, Planes planes, const Blocks&... blocks) {
        const InverseFft& fft = synthesizer.passes.get_fft(grid.resolution);
        defines.merge(gl::Defines(fft.get_first_pass_defines()));
        defines.insert({"INPUT_COUNT", 0});
        const gl::Program& program = programs.get(shader, defines);
        for (int plane = 0; plane < std::ssize(planes); ++plane) {
            program.set_uniforms(make_tile_uniforms(synthesizer.sea, grid), glsl::Part{plane, 0},
                                 blocks...);
            fft.transform(program, spectrum, planes[plane]);
        }
    }

    Synthesizer& synthesizer;
    gl::ProgramCache programs;
};

}  // namespace ocean
