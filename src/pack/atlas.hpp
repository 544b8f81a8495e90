// Flipbooks: the frames of a loop side by side in one square image.
#pragma once

#include <vector>

#include "output/image.hpp"

namespace ocean {

struct AtlasGrid {
    int columns;
    int resolution;  ///< Of a frame.
    int gutter;      ///< Texels on each side of it, which wrap around.

    int get_cell_size() const { return resolution + 2 * gutter; }
    int get_side() const { return columns * get_cell_size(); }
};

/// Adds a tile, times `weight`, to the cell of this number, counted row by row from the top left. A
/// tile with more texels is averaged down.
void add_to_cell(const Image& atlas, const AtlasGrid& grid, int index, const Image& tile,
                 float weight);

struct Range {
    float low;
    float high;
};

/// Normalises each channel to [0, 1], such that 0 falls on one of 256 levels. Returns each
/// channel's original range.
std::vector<Range> normalize_channels(const Image& atlas);

}  // namespace ocean
