#include "shore/domain.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/error.hpp"

namespace ocean {

ShoreDomain::ShoreDomain(const Preset& preset, const Sea& sea)
    : bed(preset), water(sea.water), is_lake(bed.is_enclosed()) {
    std::vector<std::pair<double, double>> peaks;
    for (const int frame : sea.get_wave_keyframes()) {
        for (const WaveSystem& system : sea.get_parameters(frame).systems)
            peaks.emplace_back(sea.estimate_height(system), system.peak_omega);
    }
    for (const GridWave& sine : sea.regular_waves)
        peaks.emplace_back(sine.requested.height, two_pi / sine.period);
    double height = 0;
    if (!peaks.empty()) std::tie(height, peak_omega) = std::ranges::max(peaks);
    double lowest = peak_omega;
    for (const auto& [peak_height, omega] : peaks)
        lowest = peak_height > 0.2 * height ? std::min(lowest, omega) : lowest;

    const double longest =
        std::min(compute_wavelength(lowest, water.depth), sea.cascades.front().size);
    if (water.is_deep()) water.depth = 0.6 * longest;
    const double extent = std::max(bed.size.x, bed.size.y);
    margin = std::max(1.3 * longest, 0.08 * extent);
    side = extent + 2 * margin;
    const double surf_wavelength = compute_wavelength(peak_omega, std::min(2.0, water.depth));
    const double required_cells = side / (surf_wavelength / 5);
    if (required_cells > max_cell_count && height > 0 && !is_lake) {
        throw InputError(
            "{}the bed is {:.0f} m across, and for waves of {:.3g} s it can be at most {:.0f} m. "
            "Crop it to the shot, as in "
            "gdal_translate -projwin, or add a longer swell.",
            preset.format_origin("shore.bed"), extent, two_pi / peak_omega,
            std::min(side * max_cell_count / required_cells / 1.16,
                     side * max_cell_count / required_cells - 2.6 * longest));
    }
    cell_count = static_cast<int>(std::clamp(1.3 * required_cells, 400.0, 1.0 * max_cell_count));
    resolution = cell_count > 600 ? 1024 : 512;
    bed.remove_roughness(surf_wavelength / 25);
}

double ShoreDomain::compute_wavelength(double omega, double depth) const {
    // Newton's method, from Eckart's approximation.
    const double deep = omega * omega / water.gravity * depth;
    double kd = deep / std::sqrt(std::tanh(deep));
    for (int step = 0; step < 3; ++step) {
        const double t = std::tanh(kd);
        kd -= (kd * t - deep) / (t + kd * (1 - t * t));
    }
    return two_pi * depth / kd;
}

double ShoreDomain::get_margin_distance(glm::dvec2 position) const {
    return glm::length(glm::max(glm::abs(position - bed.centre) - bed.size / 2.0, 0.0)) / margin;
}

double ShoreDomain::get_depth(glm::dvec2 position) const {
    const double distance = get_margin_distance(position);
    const double depth = -bed.get_height(position);
    // High land comes down first, so that it ends about where low land does.
    const double lowered =
        std::lerp(depth, std::max(depth, -3.0), glm::smoothstep(0.0, 0.25, distance));
    return std::lerp(lowered, water.depth, std::pow(glm::smoothstep(0.0, 0.95, distance), 1.5));
}

double ShoreDomain::get_blend_weight(glm::dvec2 position) const {
    return 1 - glm::smoothstep(0.15, 0.93, get_margin_distance(position));
}

double ShoreDomain::get_steepness(glm::dvec2 position, double metres) const {
    const auto get_difference = [&](glm::dvec2 offset) {
        return get_depth(position + offset) - get_depth(position - offset);
    };
    return glm::smoothstep(
        0.08, 0.25,
        std::hypot(get_difference({metres, 0}), get_difference({0, metres})) / (2 * metres));
}

Raster<float> ShoreDomain::rasterize_depths(int count, Raster<float>* hollows) const {
    Raster<float> depth(count, count);
    depth.for_each_cell([&](int x, int y, float& value) {
        value = to_float(get_depth(get_cell_position(x, y, count)));
    });
    if (hollows != nullptr) *hollows = {count, count};
    if (is_lake) return depth;
    Raster<char> reached(count, count);
    depth.flood_fill(0, 0, [&](int x, int y) {
        return depth(x, y) > 0 && std::exchange(reached(x, y), 1) == 0;
    });
    depth.for_each_cell([&](int x, int y, float& value) {
        if (value <= 0 || reached(x, y) != 0) return;
        if (hollows != nullptr) (*hollows)(x, y) = value;
        value = -1;
    });
    return depth;
}

}  // namespace ocean
