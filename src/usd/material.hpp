// Emits the shader graph as MaterialX nodes, in UsdShade's form.
#pragma once

#include "usd/bake_reader.hpp"
#include "usd/usda_writer.hpp"

namespace ocean {

struct MaterialRequest {
    std::string prim;  ///< The material's path.
    Frames frames;     ///< The frames on which its inputs can change.
    std::filesystem::path directory;
    BakeReader::MapFilter is_omitted;
};

struct MaterialCost {
    int image_count = 0;
    /// From the material's outputs to its inputs and to nodes without connections.
    double path_count = 0;
};

/// The cost of the material without the maps that `is_omitted` matches.
MaterialCost measure_materialx(const BakeReader& reader, const BakeReader::MapFilter& is_omitted);

/// Writes the material's inputs, outputs and shaders.
void write_materialx(UsdaWriter& usda, const BakeReader& reader, const MaterialRequest& request);

}  // namespace ocean
