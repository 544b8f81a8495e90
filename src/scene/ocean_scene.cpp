#include "scene/ocean_scene.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "settings/description.hpp"
#include "statistics/sea_description.hpp"
#include "store/solution_store.hpp"
#include "validation/regular_waves.hpp"

namespace ocean {
namespace {

// The digest that the preset's manifest has for a layer, if the layer's settings are still the
// manifest's. If the two digests then differ, an input file or the model version has changed.
std::optional<std::string> find_stored_digest(const Preset& preset, const Layer& layer) {
    for (const Json& entry : preset.stored_layers) {
        if (!entry.contains("digest") || !entry["digest"].is_string() ||
            entry.value("name", Json()) != layer.name)
            continue;
        const Json settings = describe_settings(preset.settings);
        for (const std::string& key : {layer.settings_pointer, std::string("/tile/variation")}) {
            const Json::json_pointer pointer(key);
            if (settings.value(pointer, Json()) != preset.stored_settings.value(pointer, Json()))
                return std::nullopt;
        }
        return entry["digest"];
    }
    return std::nullopt;
}

}  // namespace

bool OceanScene::has_solutions() const {
    return !sea.heroes.empty() ||
           std::ranges::any_of(layers, [](const Layer& l) { return l.solve != nullptr; });
}

Json OceanScene::compute_statistics(SceneEvaluator& evaluator, const Json& stored) const {
    Json statistics = describe_state(evaluator.synthesizer.waves.get_state());
    for (const Layer& layer : layers) {
        if (!layer.compute_bound) continue;
        const Json::json_pointer key = get_layer_bound_key(layer);
        if (evaluator.solved_bounds.contains(layer.name)) {
            statistics[key] = round_statistic(evaluator.solved_bounds.at(layer.name));
        } else if (stored.contains(key) && stored[key] > 0) {
            statistics[key] = stored[key];
        } else {
            statistics[key] = round_statistic(layer.compute_bound(evaluator.synthesizer, {}));
        }
    }
    return statistics;
}

BakeDescriptor OceanScene::make_descriptor() const {
    return BakeDescriptor(describe_sea(settings, sea), {layers.begin(), layers.end()},
                          describe_host_fields(settings, sea));
}

OceanScene make_scene(const Preset& preset, const std::function<void(const std::string&)>& warn) {
    Sea sea(preset.settings);
    for (const std::string& warning :
         list_unused_key_warnings(preset, sea.has_measured_directions())) {
        warn(warning);
    }
    if (preset.stored_settings.contains("sea")) {
        const Json current = describe_sea(preset.settings, sea)["sea"];
        for (const char* key : {"digest", "model"}) {
            if (preset.stored_settings["sea"].value(key, Json()) == current.value(key, Json()))
                continue;
            warn(fmt::format("this is not quite the manifest's sea, whose sea.{} differs: {}.", key,
                             *key == 'd' ? "the record has changed" : "see the changelog"));
        }
    }
    std::ranges::for_each(validate_regular_waves(sea), warn);
    std::vector<Layer> layers = make_layers(preset, sea);
    for (const Layer& layer : layers) {
        std::ranges::for_each(layer.warnings, warn);
        const std::string digest = find_stored_digest(preset, layer).value_or(layer.digest);
        if (digest != layer.digest &&
            strip_model_version(digest) == strip_model_version(layer.digest)) {
            warn(
                fmt::format("the manifest's {0} was baked with another release's model, and "
                            "differs from this one. "
                            "Run the bake again with --overwrite --only {0}.",
                            layer.name));
        }
    }
    return {preset.settings, std::move(sea), std::move(layers)};
}

void remove_layers(OceanScene& scene, const std::vector<std::array<glm::dvec2, 2>>& boxes,
                   const std::function<void(const std::string&)>& warn) {
    for (const Layer& layer : std::exchange(scene.layers, {})) {
        const LayerGrid* shelter = layer.find_grid(get_shelter_map());
        if (shelter == nullptr) {
            warn(fmt::format("below the surface there is only the open sea, so {} is left out.",
                             layer.name));
            continue;
        }
        const auto [u_min, v_min, u_max, v_max] = shelter->get_window(1);
        for (const auto& [low, high] : boxes) {
            if (high.x <= u_min || low.x >= u_max || high.y <= v_min || low.y >= v_max) continue;
            throw InputError(
                "the water below the surface is known only in the open sea, and the {} reaches "
                "from "
                "{:.0f},{:.0f} to {:.0f},{:.0f}. Choose a position outside that, or take it out of "
                "the preset.",
                layer.name, u_min, v_min, u_max, v_max);
        }
    }
}

SolverCache make_read_only_cache(const OutputPattern& pattern, const BakeDescriptor& descriptor) {
    return [solutions = SolutionStore(pattern, descriptor)](const std::string& name,
                                                            const auto& solve) {
        return SolutionStore(solutions).load_or_solve(name,
                                                      [&] { return solve_uncached(name, solve); });
    };
}

SolverCache make_solver_cache(const Preset& preset, const OceanScene& scene) {
    if (preset.manifest_path.empty()) return solve_uncached;
    const std::filesystem::path& path = preset.manifest_path;
    for (const Layer& layer : scene.layers) {
        const std::string digest = find_stored_digest(preset, layer).value_or(layer.digest);
        if (strip_model_version(digest) == strip_model_version(layer.digest)) continue;
        throw InputError(
            "the input file of {0} has changed since {1} was baked, so the result would not match "
            "its frames. "
            "Restore that file, or run the bake again with --overwrite --only {0}.",
            layer.name, path.string());
    }
    return make_read_only_cache(OutputPattern(path.parent_path() / (path.stem().string() + ".exr")),
                                scene.make_descriptor());
}

}  // namespace ocean
