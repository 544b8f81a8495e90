// A shore's bed, from the files that people have.
#pragma once

#include <glm/vec2.hpp>

#include "settings/preset.hpp"
#include "shore/raster.hpp"

namespace ocean {

constexpr int max_bed_resolution = 8192;

/// The raw heights of a file. Cells without data are NaN.
struct BedFile {
    Raster<float> values;
    std::optional<glm::dvec2> cell =
        {};  ///< The cell size along U and V in metres, if the file has it.
};

/// These throw InputError with only the reason.
BedFile read_ascii_grid(std::string_view text);
BedFile read_bed_file(const std::filesystem::path& path, const std::optional<Pair>& range,
                      const std::optional<std::string>& variable = {});
BedFile make_bay();

struct Bed {
    /// Throws InputError.
    explicit Bed(const Preset& preset);

    /// In metres above level 0. Outside the bed, the height at the nearest edge.
    float get_height(glm::dvec2 position) const {
        const glm::dvec2 offset = (position - centre) / size;
        return heights.sample_bilinear((0.5 + offset.x) * heights.width - 0.5,
                                       (0.5 - offset.y) * heights.height - 0.5);
    }

    /// Whether land encloses all of its water.
    bool is_enclosed() const;

    /// Averages the bed over `radius` metres, except for land that is much wider than that. Waves
    /// do not feel finer relief, but a thin wall stops them.
    void remove_roughness(double radius);

    Raster<float> heights;
    float min_height = 0;  ///< These three are of the heights as they were read.
    float max_height = 0;
    std::string digest;
    glm::dvec2 centre;
    glm::dvec2 size{};
    std::vector<std::string> warnings;
};

}  // namespace ocean
