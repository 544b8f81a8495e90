#include "settings/maps.hpp"

#include <algorithm>

namespace ocean {

const std::vector<Map>& get_all_maps() {
    static const std::vector<Map> maps{
        {"displacement", Map::vector | Map::length, {"shift", "elevation"}},
        {"normal", Map::vector, {"normal"}},
        {"velocity", Map::vector | Map::length | Map::rate, {"shift_rate", "elevation_rate"}},
        {"jacobian", 0, {"jacobian"}},
        {"foam", Map::foam, {"foam"}},
        {"whitecaps", Map::three_channel | Map::foam, {"whitecaps"}},
        {"spray", Map::vector | Map::foam, {"spray"}},
        {"height", Map::length, {"top_sheet"}},
    };
    return maps;
}

const Map& get_shelter_map() {
    static const Map map{"shelter", Map::three_channel, {}};
    return map;
}

const Map& get_traces_map() {
    static const Map map{"traces", Map::three_channel, {}};
    return map;
}

const Map& get_head_map() {
    static const Map map{"head", Map::length, {}};
    return map;
}

const StaticTexture& get_lace_texture() {
    static const StaticTexture texture{{"lace", Map::three_channel, {"lace"}}, 512};
    return texture;
}

const StaticTexture& get_variation_texture() {
    static const StaticTexture texture{{"variation", Map::three_channel, {"variation"}}, 256};
    return texture;
}

const Map* find_map(std::string_view name) {
    for (const Map* layer_map : {&get_shelter_map(), &get_traces_map(), &get_head_map()}) {
        if (layer_map->name == name) return layer_map;
    }
    const auto found = std::ranges::find(get_all_maps(), name, &Map::name);
    return found == get_all_maps().end() ? nullptr : &*found;
}

}  // namespace ocean
