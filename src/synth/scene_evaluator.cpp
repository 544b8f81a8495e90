#include "synth/scene_evaluator.hpp"

#include "synth/heroes.hpp"

namespace ocean {

Solution solve_uncached(const std::string& /*name*/,
                        const std::function<Solution(const ProgressCallback&)>& solve) {
    return solve([](double) {});
}

void SceneEvaluator::solve(const SolverCache& solver_cache,
                           const std::optional<std::string>& only) {
    if (!synthesizer.sea.heroes.empty()) {
        synthesizer.set_heroes({solver_cache("heroes", [&](const ProgressCallback&) {
            return solve_heroes(synthesizer.sea).values;
        })});
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Layer& layer = layers[i];
        if (layer.name != only.value_or(layer.name)) continue;
        const auto solve_layer = [&](const ProgressCallback& report_progress) {
            return layer.solve(synthesizer, threads_, report_progress);
        };
        const Solution solution = layer.solve ? solver_cache(layer.name, solve_layer) : Solution();
        renderers_[i] = layer.make_renderer(synthesizer, solution);
        if (layer.solve && layer.compute_bound)
            solved_bounds[layer.name] = layer.compute_bound(synthesizer, solution);
    }
}

}  // namespace ocean
