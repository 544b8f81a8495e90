// What a bake consists of. A sequence is the frames of one map of a cascade or a layer.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "output/exr_layout.hpp"
#include "settings/layer_descriptor.hpp"

namespace ocean {

struct Sequence {
    const Map* map;
    int cascade;       ///< -1 for a layer's.
    int layer;         ///< The index in BakeDescriptor::layers, or -1.
    std::string name;  ///< "foam", with cascades "foam_c1", and for a layer "foam_ship1".
    double tile_size;
    int width;
    int height;

    bool is_periodic() const { return layer < 0; }
    ExrLayout get_layout(const OutputFormat& format) const {
        return make_exr_layout(format, *map, width, height, is_periodic());
    }
};

/// The source of one of the channels R, G and B.
struct Axis {
    int plane;  ///< Along U, along V or up; or the map's own channel.
    float factor;
};

/// For each of a map's channels.
std::vector<Axis> list_axes(const Map& map, Axes axes, Units units);

/// One file of a bake.
struct FrameFile {
    const Sequence* sequence;
    int frame;
};

/// One static texture of a bake.
struct StaticTextureFile {
    const StaticTexture* texture;
    std::string settings;  ///< What its header holds: the keys that can change it.
};

/// The settings, layers and files that identify a bake.
struct BakeDescriptor {
    Json settings;  ///< As settings/description.hpp has them.
    std::vector<LayerDescriptor> layers;
    Json host_fields;  ///< Further fields of the manifest, which follow from the settings.
    /// Cascade by cascade and then layer by layer, since the maps of each share fields.
    std::vector<Sequence> sequences;
    std::vector<StaticTextureFile> static_textures;

    explicit BakeDescriptor(Json description, std::vector<LayerDescriptor> source_layers = {},
                            Json source_host_fields = {});

    /// The settings that a sequence's headers store: all that can affect its frames.
    std::string format_header(const Sequence& sequence) const;
    const LayerDescriptor* find_layer(std::string_view name) const;
    /// Every name that a cascade's sequence can have in any bake, and those of this one's layers.
    std::vector<std::string> list_possible_names() const;

    bool has_map(const Map* map) const;
    /// Null if there is none. A pattern without {map} gives no name, and has one sequence.
    const Sequence* find_sequence(std::string_view name) const;
};

/// Null if `name` is no sequence's.
const Map* find_sequence_map(std::string_view name);

/// Files are in the order of their frames.
std::size_t count_frames(const std::vector<FrameFile>& files);

}  // namespace ocean
