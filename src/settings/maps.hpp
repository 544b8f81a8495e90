// The table of maps.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocean {

struct Map {
    enum Trait {
        vector = 1,          ///< Three channels that follow `output.axes`.
        length = 2,          ///< Follows `output.units`.
        foam = 4,            ///< Depends on the foam keys, and is baked for one cascade.
        rate = 8,            ///< Is per second.
        three_channel = 16,  ///< Three channels that are not a vector.
    };

    std::string_view name;
    int traits;
    /// The fields in synth/fields.cpp whose planes, in order, are the map's channels.
    std::vector<std::string_view> fields;

    bool has_trait(Trait trait) const { return (traits & trait) != 0; }
    int count_channels() const { return has_trait(vector) || has_trait(three_channel) ? 3 : 1; }
    /// One letter per channel.
    std::string get_channel_names() const { return count_channels() == 3 ? "RGB" : "Y"; }
};

const std::vector<Map>& get_all_maps();

/// Only layers have this map. R, G and B are the fractions by which the layer attenuates the first
/// cascade, the second, and all others.
const Map& get_shelter_map();
/// R, G and B are bubbles, a slick, and wet ground.
const Map& get_traces_map();
/// The pressure head below the surface, computed by SubsurfaceSampler. It is never baked.
const Map& get_head_map();

/// An image that a bake stores once, rather than per frame.
struct StaticTexture {
    Map map;
    int resolution;
};

/// Close-up detail for foam.
const StaticTexture& get_lace_texture();
/// Hides repetition. It spans `variation_tiles` tiles of the cascade that it is sampled for.
const StaticTexture& get_variation_texture();
constexpr int variation_tiles = 8;

/// Null if no map has this name.
const Map* find_map(std::string_view name);

}  // namespace ocean
