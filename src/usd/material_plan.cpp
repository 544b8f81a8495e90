#include "usd/material_plan.hpp"

#include <fmt/ranges.h>

#include "usd/material.hpp"

namespace ocean {
namespace {

// Storm can be limited to 16 samplers. Hydra, and MaterialX before 1.39.2, visit a node once for
// each path to it.
constexpr int max_image_count = 15;
constexpr double max_path_count = 20'000;

struct Omission {
    std::string name;  ///< For the warning; empty for a minor detail.
    BakeReader::MapFilter matches;
    bool changes_surface = false;
};

std::vector<Omission> list_omissions(const BakeReader& reader) {
    const auto match_map = [](std::string_view name) -> BakeReader::MapFilter {
        return [name](const shader_graph::Resource& map) { return map.name == name; };
    };
    const auto match_owner = [](std::string_view owner, int index) -> BakeReader::MapFilter {
        return [=](const shader_graph::Resource& map) {
            return map.owner == owner && map.index == index;
        };
    };
    std::vector<Omission> omissions;
    const Json& state = reader.get_json()["sea_state"];
    if (!state.contains("keys") && state.value("foam_coverage", 1.0) < 3e-4) {
        omissions.push_back({"", [](const shader_graph::Resource& map) {
                                 return map.owner == "cascade" &&
                                        (map.name == "foam" || map.name == "whitecaps");
                             }});
    }
    omissions.push_back({"", match_map("lace")});
    omissions.push_back({"the traces maps", match_map("traces")});
    omissions.push_back({"the normal maps", match_map("normal")});
    for (int layer = reader.count_layers() - 1; layer >= 0; --layer)
        omissions.push_back({reader.get_layer_name(layer), match_owner("layer", layer), true});
    for (int cascade = static_cast<int>(reader.get_json()["cascades"].size()) - 1; cascade > 0;
         --cascade)
        omissions.push_back(
            {fmt::format("cascade {}", cascade), match_owner("cascade", cascade), true});
    return omissions;
}

}  // namespace

MaterialPlan plan_material(const BakeReader& reader) {
    MaterialPlan plan{[](const shader_graph::Resource&) { return false; }, ""};
    std::vector<std::string> names;
    MaterialCost cost = measure_materialx(reader, plan.is_omitted);
    for (const Omission& omission : list_omissions(reader)) {
        if (cost.image_count <= max_image_count && cost.path_count < max_path_count) break;
        plan.is_omitted = [before = plan.is_omitted, omission](const shader_graph::Resource& map) {
            return before(map) || omission.matches(map);
        };
        const int image_count =
            std::exchange(cost, measure_materialx(reader, plan.is_omitted)).image_count;
        if (omission.name.empty() || cost.image_count == image_count) continue;
        names.push_back(omission.name);
        plan.has_complete_surface &= !omission.changes_surface;
    }
    if (names.empty()) return plan;
    plan.warning = fmt::format(
        "this bake has more maps than a MaterialX material can load in Hydra, so the material "
        "omits {}.{}",
        fmt::join(names, ", "),
        plan.has_complete_surface
            ? ""
            : " The file selects the variant form = mesh, which has the whole "
              "surface within --region.");
    return plan;
}

}  // namespace ocean
