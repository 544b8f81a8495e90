// Computes any map of a scene: of its cascades, including heroes, and of its layers.
#pragma once

#include "synth/layer.hpp"

namespace ocean {

/// Returns the solution with this name, from storage if it exists and otherwise from `solve`.
using SolverCache = std::function<Solution(
    const std::string& name, const std::function<Solution(const ProgressCallback&)>& solve)>;

/// A SolverCache that stores nothing and reports no progress.
Solution solve_uncached(const std::string& name,
                        const std::function<Solution(const ProgressCallback&)>& solve);

class SceneEvaluator {
public:
    SceneEvaluator(const Sea& sea, std::span<const Layer> source_layers, int threads = 1)
        : synthesizer(sea), layers(source_layers), threads_(threads), renderers_(layers.size()) {}

    /// Call it before rendering any map. With `only`, other layers are skipped. Throws InputError.
    void solve(const SolverCache& solver_cache = solve_uncached,
               const std::optional<std::string>& only = {});

    void render_layer(int layer, const Map& map, int frame, Planes channels) const {
        renderers_.at(layer)(map, frame, channels);
    }

    Synthesizer synthesizer;
    std::span<const Layer> layers;
    /// By name: the displacement bounds of the layers that solve() has solved.
    std::map<std::string, double> solved_bounds;

private:
    int threads_;  ///< For solving.
    std::vector<Layer::Renderer> renderers_;
};

}  // namespace ocean
