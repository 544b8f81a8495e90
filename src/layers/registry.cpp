// The registry of layer types. Each type has its own directory.
#include "ship/ships.hpp"
#include "shore/shore.hpp"

namespace ocean {

std::vector<Layer> make_layers(const Preset& preset, const Sea& sea) {
    using LayerFactory = std::vector<Layer> (*)(const Preset&, const Sea&);
    const std::vector<LayerFactory> factories{make_ship_layers, make_shore_layers};
    std::vector<Layer> layers;
    for (const LayerFactory factory : factories)
        std::ranges::move(factory(preset, sea), std::back_inserter(layers));
    return layers;
}

}  // namespace ocean
