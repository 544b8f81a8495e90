// The interface between a layer type and the rest of the program.
#pragma once

#include "settings/layer_descriptor.hpp"
#include "settings/preset.hpp"
#include "synth/synthesizer.hpp"

namespace ocean {

/// Data that is computed once per bake and stored with it.
using Solution = std::vector<float>;
/// Receives the completed fraction of a long job, from 0 to 1.
using ProgressCallback = std::function<void(double)>;

struct Layer : LayerDescriptor {
    /// As Synthesizer::render(), on the map's layer grid. The result must depend only on the frame
    /// number.
    using Renderer = std::function<void(const Map&, int frame, Planes channels)>;

    /// The solution is valid only during the call.
    std::function<Renderer(Synthesizer&, const Solution&)> make_renderer;
    /// Empty if there is nothing to solve.
    std::function<Solution(Synthesizer&, int threads, const ProgressCallback&)> solve = {};
    /// Computes `displacement_bound`; empty if that is already set. Without its solution, a layer
    /// that has one may give a looser bound.
    std::function<double(Synthesizer&, const Solution&)> compute_bound = {};
    double memory_bytes = 0;   ///< An upper bound.
    std::string summary = {};  ///< A line for `info`.
    std::vector<std::string> warnings = {};
};

/// The layers of every type. Throws InputError. It is defined in src/layers, which depends on all
/// layer types.
std::vector<Layer> make_layers(const Preset& preset, const Sea& sea);

}  // namespace ocean
