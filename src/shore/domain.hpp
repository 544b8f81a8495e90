// The domain of a shore: the window around the bed, and the depth within it.
#pragma once

#include "sea/sea.hpp"
#include "settings/layer_descriptor.hpp"
#include "shore/bed.hpp"

namespace ocean {

class ShoreDomain {
public:
    /// The maximum number of solver cells along a side.
    static constexpr int max_cell_count = 1000;

    /// Throws InputError.
    ShoreDomain(const Preset& preset, const Sea& sea);

    /// In metres, and negative on land. In the margin it blends to the open sea's depth.
    double get_depth(glm::dvec2 position) const;
    /// 1 on the bed, and 0 a little within the window's edge.
    double get_blend_weight(glm::dvec2 position) const;
    /// 0 on a beach or a bar, and 1 on rocks and walls. `metres` is the finite-difference step.
    double get_steepness(glm::dvec2 position, double metres) const;
    /// The centre of a cell in metres, on a grid of `count` cells per side.
    glm::dvec2 get_cell_position(double x, double y, int count) const {
        return bed.centre + side * glm::dvec2((x + 0.5) / count - 0.5, 0.5 - (y + 0.5) / count);
    }
    Window get_window() const {
        return {bed.centre.x - side / 2, bed.centre.y - side / 2, bed.centre.x + side / 2,
                bed.centre.y + side / 2};
    }
    /// The depths on such a grid. Unless the bed is a lake, hollows that the sea cannot reach count
    /// as land, and `hollows` gets their depths.
    Raster<float> rasterize_depths(int count, Raster<float>* hollows = nullptr) const;
    double compute_wavelength(double omega, double depth) const;

    Bed bed;
    Water water;            ///< With the open sea's depth, or that at which its waves feel no bed.
    double peak_omega = 1;  ///< Of the highest waves.
    bool is_lake;           ///< Land encloses all of the bed's water, which is then the sea.
    double margin;
    double side;
    int cell_count;  ///< The maximum over all bands, per side.
    int resolution;  ///< Of the bands' fields. The layer's maps have twice that.

private:
    double get_margin_distance(glm::dvec2 position) const;
};

}  // namespace ocean
