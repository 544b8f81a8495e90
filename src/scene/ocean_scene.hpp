// The input of every command that evaluates water: the settings, their sea, and its layers.
#pragma once

#include "store/manifest.hpp"
#include "synth/scene_evaluator.hpp"

namespace ocean {

struct OceanScene {
    Settings settings;
    Sea sea;
    std::vector<Layer> layers = {};

    /// Whether a hero or a layer has a solution to compute before the first frame.
    bool has_solutions() const;
    /// The manifest's statistics. Layer bounds that `stored` has are not computed again.
    Json compute_statistics(SceneEvaluator& evaluator, const Json& stored = {}) const;
    BakeDescriptor make_descriptor() const;
};

/// Builds a preset's sea and layers. Passes `warn` the warnings that need no device. Throws
/// InputError.
OceanScene make_scene(const Preset& preset, const std::function<void(const std::string&)>& warn);

/// Removes the layers, which have no subsurface flow, before sampling `boxes` below the surface.
/// Each box is its minimum and maximum corner, in metres. Throws InputError if one overlaps a layer
/// that attenuates the cascades, as a shore does.
void remove_layers(OceanScene& scene, const std::vector<std::array<glm::dvec2, 2>>& boxes,
                   const std::function<void(const std::string&)>& warn);

/// A cache that loads a bake's stored solutions, solves missing ones, and writes nothing.
SolverCache make_read_only_cache(const OutputPattern& pattern, const BakeDescriptor& descriptor);

/// That cache if `preset` is a manifest, and otherwise solve_uncached(). Throws InputError if a
/// layer's input file has changed since the bake.
SolverCache make_solver_cache(const Preset& preset, const OceanScene& scene);

}  // namespace ocean
