// A layer is a set of maps that does not tile. A descriptor is the part of it that a manifest
// stores.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <vector>

#include "settings/maps.hpp"

namespace ocean {

/// u_min, v_min, u_max and v_max, in metres.
using Window = std::array<double, 4>;

/// The maps of a layer that share a window and a resolution. They must be 0 at the window's edge.
struct LayerGrid {
    /// The available maps. A bake has those in `output.maps`, and any shelter and traces maps.
    std::vector<const Map*> maps;
    int width;  ///< In texels, and a multiple of 16.
    int height;
    /// The window may move, but its size is constant.
    std::function<Window(int frame)> get_window;

    std::size_t count_texels() const { return std::size_t{1} * width * height; }
};

/// The part of a layer's digest that does not depend on its model version.
inline std::string strip_model_version(const std::string& digest) {
    return digest.substr(0, digest.find('-'));
}

struct LayerDescriptor {
    std::string name;
    /// The JSON pointer to the layer's keys in the settings.
    std::string settings_pointer;
    /// A digest of the layer's own inputs. From model version 2 on, it ends in "-" and that
    /// version.
    std::string digest;
    std::vector<LayerGrid> grids;
    std::array<double, 2> wavelengths;  ///< The longest significant and the shortest, in metres.
    double displacement_bound = 0;      ///< In metres; 0 until a device has computed it.

    /// Null if the layer does not have `map`.
    const LayerGrid* find_grid(const Map& map) const {
        const auto found = std::ranges::find_if(grids, [&](const LayerGrid& layer_grid) {
            return std::ranges::count(layer_grid.maps, &map) > 0;
        });
        return found == grids.end() ? nullptr : &*found;
    }
};

}  // namespace ocean
