// Converts a sea's parameters to the uniforms of shaders/sea.
#pragma once

#include "gl/inputs.hpp"
#include "gl/program.hpp"
#include "sea/sea.hpp"

namespace ocean {

namespace glsl {
#include "sea/inputs.glsl"
#include "synth/inputs.glsl"
}  // namespace glsl

inline float to_float(double value) {
    return static_cast<float>(value);
}

glsl::Tile make_tile_uniforms(const Sea& sea, const Cascade& cascade);

/// Runs the shaders that include sea/density.glsl.
class SpectrumShaders {
public:
    /// Returns the program at `path`, with uniforms for `cascade` and `systems`, each multiplied by
    /// its scale. `parameters` has every system that may be passed, so that one program serves all.
    const gl::Program& prepare_program(const std::string& path, const Sea& sea,
                                       const SpectrumParameters& parameters, const Cascade& cascade,
                                       const std::vector<WaveSystem>& systems,
                                       const std::vector<double>& scales, int hero_window = 0);

private:
    gl::ProgramCache programs_;
    gl::Handle table_;
    const MeasuredTable* uploaded_ = nullptr;
};

}  // namespace ocean
