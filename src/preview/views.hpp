// Renders preview images on the current context.
#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "output/image.hpp"
#include "ship/trajectory.hpp"
#include "synth/surface.hpp"

namespace ocean {

namespace glsl {
#include "preview/inputs.glsl"
}

/// Angles are in degrees. What is left empty is chosen to suit the sea.
struct Camera {
    std::optional<glm::dvec2> position;
    std::optional<double> height;
    std::optional<double> heading;  ///< Where it looks, counter-clockwise from +U.
    std::optional<double> pitch;    ///< Down from level.
    /// A ship's number, from 1. `position` is then relative to that ship.
    std::optional<int> followed_ship;
    double field_of_view = 45;  ///< From left to right.
};

/// The sea out to the horizon, under a sky.
class SeaView {
public:
    /// It draws `supersampling` times as wide and high, and averages that.
    SeaView(SceneEvaluator& evaluator, const Preset& preset, const Camera& requested,
            glm::ivec2 size, int supersampling);
    Image draw(int frame);

private:
    const Sea& sea_;
    WaveTables& waves_;
    glm::ivec2 size_;
    int supersampling_;
    glsl::Scene scene_{};
    glsl::Look look_{};
    gl::Handle bed_;
    Surface surface_;
    gl::Program grid_;
    gl::Program water_;
    gl::Program sky_;
    gl::Handle rest_positions_;
    gl::Handle depth_;
    gl::Handle pixels_;
    std::vector<ShipTrajectory> trajectories_;
    std::optional<gl::Program> hull_;
    Camera camera_;
};

/// Each of the maps, for each cascade, tiled two by two.
Image draw_maps(const Sea& sea, Synthesizer& synthesizer, const std::vector<const Map*>& maps,
                int frame, std::optional<glm::ivec2> size);

/// Energy by direction and wavelength, with the band that the tiles hold.
Image draw_spectrum(const Sea& sea, WaveTables& waves, int frame, glm::ivec2 size);

}  // namespace ocean
