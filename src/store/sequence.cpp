#include "store/sequence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "settings/description.hpp"

namespace ocean {
namespace {

std::string format_cascade_name(const Map& map, std::size_t cascade) {
    return fmt::format("{}_c{}", map.name, cascade);
}

// A key that is one value for all cascades, or a list.
const Json& get_cascade_value(const Json& value, int cascade) {
    return value.is_array() ? value.at(cascade) : value;
}

}  // namespace

std::vector<Axis> list_axes(const Map& map, Axes axes, Units units) {
    // In the order of `Axes`.
    constexpr std::array<std::array<Axis, 3>, 4> conventions{{
        {{{0, 1}, {2, 1}, {1, -1}}},
        {{{0, 1}, {1, 1}, {2, 1}}},
        {{{0, 1}, {2, 1}, {1, 1}}},
        {{{0, 1}, {1, -1}, {2, 1}}},
    }};
    const auto& all =
        conventions.at(static_cast<std::size_t>(map.has_trait(Map::vector) ? axes : Axes::z_up));
    std::vector<Axis> channels(all.begin(), all.begin() + map.count_channels());
    for (Axis& axis : channels)
        axis.factor *= map.has_trait(Map::length) && units == Units::centimetres ? 100 : 1;
    return channels;
}

BakeDescriptor::BakeDescriptor(Json description, std::vector<LayerDescriptor> source_layers,
                               Json source_host_fields)
    : settings(std::move(description)),
      layers(std::move(source_layers)),
      host_fields(std::move(source_host_fields)) {
    const Json& tile = settings.at("tile");
    const auto maps = settings.at("output").at("maps").get<std::vector<std::string>>();
    const int cascades = static_cast<int>(tile.at("size").size());
    // Format 1 has foam in every cascade, and no lace.
    const int foam_cascade = settings.value("/foam/cascade"_json_pointer, -1);
    for (int cascade = 0; cascade < cascades; ++cascade) {
        for (const Map& map : get_all_maps()) {
            if (std::ranges::count(maps, map.name) == 0) continue;
            if (map.has_trait(Map::foam) && foam_cascade >= 0 && foam_cascade != cascade) continue;
            const int resolution = get_cascade_value(tile.at("resolution"), cascade);
            sequences.push_back(
                {&map, cascade, -1,
                 cascades > 1 ? format_cascade_name(map, cascade) : std::string(map.name),
                 get_cascade_value(tile.at("size"), cascade), resolution, resolution});
        }
    }
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        for (const LayerGrid& layer_grid : layers[layer].grids) {
            for (const Map* map : layer_grid.maps) {
                if (!map->fields.empty() && std::ranges::count(maps, map->name) == 0) continue;
                sequences.push_back({map, -1, layer,
                                     fmt::format("{}_{}", map->name, layers[layer].name), 0,
                                     layer_grid.width, layer_grid.height});
            }
        }
    }
    if (foam_cascade >= 0 && (has_map(find_map("foam")) || has_map(find_map("whitecaps")))) {
        static_textures.push_back({&get_lace_texture(), "{}"});
    }
    if (tile.contains("variation")) {
        static_textures.push_back({&get_variation_texture(),
                                   serialize_json({{"tile", {{"variation", tile["variation"]}}}})});
    }
}

bool BakeDescriptor::has_map(const Map* map) const {
    return std::ranges::count(sequences, map, &Sequence::map) > 0;
}

const Sequence* BakeDescriptor::find_sequence(std::string_view name) const {
    const auto found =
        name.empty() ? sequences.begin() : std::ranges::find(sequences, name, &Sequence::name);
    return found == sequences.end() ? nullptr : &*found;
}

std::string BakeDescriptor::format_header(const Sequence& sequence) const {
    Json header = filter_description(settings, *sequence.map);
    if (!sequence.is_periodic()) header["layer"] = layers[sequence.layer].digest;
    return serialize_json(header);
}

const LayerDescriptor* BakeDescriptor::find_layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &LayerDescriptor::name);
    return found == layers.end() ? nullptr : &*found;
}

std::vector<std::string> BakeDescriptor::list_possible_names() const {
    std::vector<std::string> names;
    for (const Map& map : get_all_maps()) {
        names.emplace_back(map.name);
        for (std::size_t i = 0; i < max_cascades; ++i) names.push_back(format_cascade_name(map, i));
    }
    for (const LayerDescriptor& layer : layers) {
        for (const LayerGrid& layer_grid : layer.grids) {
            for (const Map* map : layer_grid.maps)
                names.push_back(fmt::format("{}_{}", map->name, layer.name));
        }
    }
    return names;
}

const Map* find_sequence_map(std::string_view name) {
    return find_map(name.substr(0, name.find('_')));
}

std::size_t count_frames(const std::vector<FrameFile>& files) {
    std::size_t frames = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i == 0 || files[i].frame != files[i - 1].frame) ++frames;
    }
    return frames;
}

}  // namespace ocean
