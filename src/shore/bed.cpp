#include "shore/bed.hpp"

#include <glm/common.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {

Bed::Bed(const Preset& preset)
    : centre(preset.settings.bed_position[0], preset.settings.bed_position[1]) {
    const Settings& settings = preset.settings;
    const std::filesystem::path path = settings.bed.value_or("");
    const std::string name = preset.format_origin("shore.bed") + path.string();
    if (std::error_code ignored; !preset.stored_settings.is_null() && path != built_in_bed &&
                                 !std::filesystem::exists(path, ignored))
        throw InputError(
            "there is no {}: a manifest keeps only the name of its bed's file. Add --set "
            "shore.bed=PATH.",
            path.string());
    BedFile file;
    try {
        file = path == built_in_bed
                   ? make_bay()
                   : read_bed_file(path, settings.bed_range, settings.bed_variable);
    } catch (const InputError& reason) {
        throw InputError("{} cannot be the bed: {}", name, reason.what());
    }
    heights = std::move(file.values);
    if (!file.cell && !settings.bed_size)
        throw InputError("{} does not say how large it is. Give shore.size, its metres along U.",
                         name);
    if (file.cell && !settings.bed_size && file.cell->x < 0.02) {
        throw InputError(
            "{0} has cells of {1:g}, which must be degrees, not metres. Project it to its UTM "
            "zone, as in: "
            "gdalwarp -t_srs EPSG:32630 IN.asc metres.tif && gdal_translate -of AAIGrid metres.tif "
            "bed.asc. If they are metres, give shore.size.",
            name, file.cell->x);
    }
    size = file.cell.value_or(glm::dvec2(1)) * glm::dvec2(heights.width, heights.height);
    size *= settings.bed_size.value_or(size.x) / size.x;

    // Marks of no data that a file does not declare are far beyond any real height.
    Raster<char> known(heights.width, heights.height);
    heights.for_each_cell([&](int x, int y, float& height) {
        const bool is_height = std::abs(height * settings.bed_scale) < 12'000 && height != -9999;
        known(x, y) = is_height ? 1 : 0;
        height =
            is_height ? static_cast<float>(height * settings.bed_scale - settings.bed_level) : 0;
    });
    const auto missing_count = std::ranges::count(known.values, 0);
    if (missing_count == std::ssize(known.values))
        throw InputError("{} has no data in any cell.", name);
    if (missing_count > 0) {
        heights.extrapolate(known, 2 * max_bed_resolution);
        warnings.push_back(fmt::format(
            "{} has no data in {:.2g}% of its cells, which take the heights around them. If those "
            "are land, give them a height.",
            name,
            100.0 * static_cast<double>(missing_count) / static_cast<double>(known.values.size())));
    }
    min_height = std::ranges::min(heights.values);
    max_height = std::ranges::max(heights.values);
    digest = compute_text_digest({reinterpret_cast<const char*>(heights.values.data()),
                                  std::span(heights.values).size_bytes()});
    if (min_height >= 0) {
        throw InputError(
            "{} is all land: its lowest point is {:g} m above the water. If its values are depths, "
            "set shore.scale = -1. Otherwise raise shore.level.",
            name, min_height);
    }
}

bool Bed::is_enclosed() const {
    for (int i = 0; i < std::max(heights.width, heights.height); ++i) {
        if (std::min({heights.at(i, 0), heights.at(0, i), heights.at(i, heights.height),
                      heights.at(heights.width, i)}) < 0)
            return false;
    }
    return true;
}

void Bed::remove_roughness(double radius) {
    const glm::dvec2 cell = size / glm::dvec2(heights.width, heights.height);
    const glm::ivec2 window_radius(glm::min(radius / cell, 1.0 * max_bed_resolution));
    if (window_radius == glm::ivec2(0)) return;

    enum Kind : char { unvisited, wide_land, small_land };
    Raster<char> kinds(heights.width, heights.height, unvisited);
    heights.for_each_cell([&](int x, int y, float height) {
        if (height < 0 || kinds(x, y) != unvisited) return;
        glm::ivec2 low(x, y);
        glm::ivec2 high(x, y);
        heights.flood_fill(x, y, [&](int i, int j) {
            if (heights(i, j) < 0 || kinds(i, j) != unvisited) return false;
            kinds(i, j) = wide_land;
            low = glm::min(low, {i, j});
            high = glm::max(high, {i, j});
            return true;
        });
        const glm::dvec2 extent = glm::dvec2(high - low + 1) * cell;
        if (std::max(extent.x, extent.y) > 3 * radius) return;
        kinds.flood_fill(x, y, [&](int i, int j) {
            return kinds(i, j) == wide_land && (kinds(i, j) = small_land) != 0;
        });
    });

    // Two box filters along each axis, over the runs of cells between wide land.
    std::vector<double> sums;
    for (const int axis : {0, 1, 0, 1}) {
        const glm::ivec2 counts(heights.width, heights.height);
        for (int line = 0; line < counts[1 - axis]; ++line) {
            const auto get_cell = [&](auto& raster, int i) -> auto& {
                return axis == 0 ? raster(i, line) : raster(line, i);
            };
            for (int start = 0; start < counts[axis]; start += static_cast<int>(sums.size())) {
                sums.assign(1, 0);
                for (int i = start; i < counts[axis] && get_cell(kinds, i) != wide_land; ++i)
                    sums.push_back(sums.back() + get_cell(heights, i));
                const int length = static_cast<int>(sums.size()) - 1;
                for (int i = 0; i < length; ++i) {
                    // Towards land the window stays symmetric, which keeps a beach's slope.
                    const int half = std::min(
                        {window_radius[axis], start > 0 ? i : window_radius[axis],
                         start + length < counts[axis] ? length - 1 - i : window_radius[axis]});
                    const int first = std::max(i - half, 0);
                    const int end = std::min(i + half + 1, length);
                    get_cell(heights, start + i) =
                        static_cast<float>((sums[end] - sums[first]) / (end - first));
                }
            }
        }
    }
}

}  // namespace ocean
