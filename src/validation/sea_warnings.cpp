#include "validation/sea_warnings.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "foam/grids.hpp"
#include "settings/assignments.hpp"
#include "settings/keys.hpp"
#include "validation/findings.hpp"

namespace ocean {
namespace {

// The number of new findings that `change` causes. Nothing if a value is out of its key's range, if
// `finding` stays, or if it sets a tile.size that is too small for the sea's main waves.
std::optional<int> count_side_effects(const SettingsChange& change, const Finding& finding,
                                      const std::vector<Finding>& before, Settings settings,
                                      const Sea& sea, const Integrate& integrate) {
    try {
        for (const auto& [key, value] : change) set_value(settings, key, value);
        int count = 0;
        for (const Finding& after :
             validate_sea(settings, Sea(settings, sea.measured), integrate)) {
            const bool is_new = std::ranges::count(before, after.kind, &Finding::kind) == 0;
            const bool shrinks_tile = is_new && after.kind.starts_with(small_tile_kind) &&
                                      change.front().first == "tile.size";
            if (after.kind == finding.kind || shrinks_tile) return std::nullopt;
            count += is_new ? 1 : 0;
        }
        return count;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string format_change(const SettingsChange& change) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : change) {
        parts.push_back(
            fmt::format("{} to {}", key, value == "auto" ? "auto" : format_value(value)));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace

std::vector<std::string> list_sea_warnings(const Settings& settings, const Sea& sea,
                                           const Integrate& integrate) {
    std::vector<std::string> warnings;
    if (sea.measured) warnings = sea.measured->warnings;
    const std::vector<Finding> findings = validate_sea(settings, sea, integrate);
    for (const Finding& finding : findings) {
        // From each suggestion, the smallest change with the fewest side effects.
        std::map<int, std::vector<std::string>> by_side_effects;
        for (const Suggestion& suggestion : finding.suggestions) {
            std::map<int, const SettingsChange*> candidates;
            for (auto change = suggestion.begin();
                 change != suggestion.end() && !candidates.contains(0); ++change) {
                if (const auto count =
                        count_side_effects(*change, finding, findings, settings, sea, integrate))
                    candidates.emplace(*count, &*change);
            }
            if (candidates.empty()) continue;
            by_side_effects[candidates.begin()->first].push_back(
                format_change(*candidates.begin()->second));
        }
        const auto advice =
            by_side_effects.empty() ? std::vector<std::string>() : by_side_effects.begin()->second;
        warnings.push_back(advice.empty() ? finding.problem
                                          : fmt::format("{} Set {}.", finding.problem,
                                                        fmt::join(advice, ", or ")));
    }
    return warnings;
}

std::vector<std::string> list_resolution_advice(const Settings& settings, const Sea& sea) {
    const auto is_foam_map = [](const Map* map) { return map->has_trait(Map::foam); };
    const int foam_cascade =
        std::ranges::any_of(settings.maps, is_foam_map) ? get_breaking_grid(sea).index : -1;
    std::vector<std::string> advice;
    std::vector<int> resolutions;
    for (Cascade cascade : sea.cascades) {
        cascade.band.high = std::min(cascade.band.high, sea.pass_band.high);
        const double required = cascade.get_required_resolution();
        int sufficient = round_up_resolution(1.5 * required);
        if (cascade.index == foam_cascade)
            sufficient = std::max(sufficient, get_streak_resolution(get_breaking_grid(sea)));
        const bool is_oversampled =
            3.5 * required < cascade.resolution && sufficient < cascade.resolution;
        resolutions.push_back(is_oversampled ? sufficient : cascade.resolution);
        if (!is_oversampled) continue;
        advice.push_back(
            fmt::format("the {} m tile has {} texels to a side, and no waves under {:.3g} m.",
                        cascade.size, cascade.resolution, 4 * cascade.size / required));
    }
    if (!advice.empty()) {
        advice.push_back(fmt::format(
            "Set tile.resolution to {}{}.",
            format_value(resolutions.size() > 1 ? Json(resolutions) : Json(resolutions[0])),
            resolutions.size() > 1 ? ", or lower tile.handover to give them shorter waves" : ""));
    }
    return advice;
}

}  // namespace ocean
