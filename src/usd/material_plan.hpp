// Chooses the maps that the MaterialX material reads, so that Hydra can load it.
#pragma once

#include "usd/bake_reader.hpp"

namespace ocean {

struct MaterialPlan {
    BakeReader::MapFilter is_omitted;
    /// What the material lacks that a user would notice. Empty if it has all that matters.
    std::string warning;
    /// Whether its displacement is the whole surface.
    bool has_complete_surface = true;
};

/// Omits maps, from the least important on, until the material has few enough image nodes and
/// paths.
MaterialPlan plan_material(const BakeReader& reader);

}  // namespace ocean
