#include "shore/solution.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cstring>
#include <mutex>

#include "base/parallel.hpp"
#include "shore/mild_slope.hpp"
#include "shore/shelter.hpp"

namespace ocean {
namespace {

constexpr std::size_t band_floats = sizeof(WaveBand) / sizeof(float);
constexpr std::size_t header_floats = sizeof(ShoreHeader) / sizeof(float);

std::vector<Transfer> solve_band_transfers(const ShoreDomain& domain, double wave_height,
                                           const std::vector<WaveBand>& bands, int threads,
                                           const ProgressCallback& report_progress) {
    // No wave enters a lake from outside, so its waves are the open sea's.
    if (domain.is_lake) return {bands.size(), Transfer(domain.resolution, domain.resolution, 1)};
    // The highest frequency takes longest, so it goes first.
    std::vector<std::size_t> first_indices;
    for (std::size_t i = bands.size(); i-- > 0;) {
        if (i == 0 || bands[i].omega != bands[i - 1].omega) first_indices.push_back(i);
    }
    std::vector<Transfer> transfers(bands.size());
    std::mutex mutex;
    double done = 0;
    for_each_parallel(
        std::min(threads, max_parallel_factorisations), first_indices.size(), [&](std::size_t job) {
            const std::size_t first = first_indices[job];
            std::vector<double> headings;
            for (std::size_t i = first; i < bands.size() && bands[i].omega == bands[first].omega;
                 ++i)
                headings.push_back(bands[i].heading);
            std::ranges::move(solve_transfers(domain, wave_height, bands[first].omega, headings),
                              &transfers[first]);
            const std::scoped_lock lock(mutex);
            report_progress(0.9 * ++done / static_cast<double>(first_indices.size()));
        });
    return transfers;
}

// The long waves' height over the open sea's, and the way that their energy goes, in cells.
struct Flux {
    Raster<float> height;
    Raster<glm::vec2> direction;
};

Flux compute_flux(const ShoreDomain& domain, const std::vector<WaveBand>& bands,
                  const std::vector<Transfer>& transfers, const Raster<char>& is_wet) {
    Flux flux{{domain.resolution, domain.resolution}, {domain.resolution, domain.resolution}};
    for (std::size_t i = 0; i < bands.size(); ++i) {
        const Transfer& field = transfers[i];
        const glm::vec2 open =
            to_float(two_pi / domain.compute_wavelength(bands[i].omega, domain.water.depth) *
                     domain.side / domain.resolution) *
            glm::vec2(std::cos(bands[i].heading), -std::sin(bands[i].heading));
        flux.direction.for_each_cell([&](int x, int y, glm::vec2& direction) {
            const std::complex<float> here = std::conj(field.at(x, y));
            const glm::vec2 phase_gradient(
                (here * (field.at(x + 1, y) - field.at(x - 1, y))).imag(),
                (here * (field.at(x, y + 1) - field.at(x, y - 1))).imag());
            direction +=
                bands[i].energy_fraction * (std::norm(here) * open + phase_gradient / 2.0F);
            flux.height(x, y) += bands[i].energy_fraction * std::norm(here);
        });
    }
    // Before a wall the waves stand, and both would change from node to node.
    flux.height.diffuse(is_wet, 24);
    flux.direction.diffuse(is_wet, 24);
    for (float& height : flux.height.values) height = std::sqrt(height) + 1e-3F;
    for (glm::vec2& direction : flux.direction.values) direction /= glm::length(direction) + 1e-12F;
    return flux;
}

// Traces upwave from a cell. Returns the minimum ratio of depth to height along the ray, since
// energy lost on a bar stays lost, and the maximum height nearby.
glm::vec2 trace_upwave(const Flux& flux, const Raster<float>& depth, const Raster<char>& is_gentle,
                       glm::vec2 position, float cell, int step_count) {
    float min_depth = 1e4F;
    float highest = 0;
    for (int step = 0; step < step_count; ++step) {
        const glm::ivec2 i(position + 0.5F);
        const float height = flux.height.at(i.x, i.y);
        const float metres = 2 * cell * static_cast<float>(step);
        if ((depth.at(i.x, i.y) > 0.3F && is_gentle.at(i.x, i.y) != 0) || step == 0)
            min_depth = std::min(min_depth,
                                 std::max(depth.at(i.x, i.y), 0.02F) / height * (1 + metres / 900));
        if (metres < 60) highest = std::max(highest, height);
        position -= 2.0F * flux.direction.at(i.x, i.y);
    }
    return {min_depth, highest};
}

}  // namespace

Solution solve_shore(const ShoreDomain& domain, const WaveClimate& climate,
                     Synthesizer& synthesizer, int threads,
                     const ProgressCallback& report_progress) {
    report_progress(0);
    const WaveBands found = find_bands(synthesizer, domain, climate);
    const std::vector<WaveBand>& bands = found.bands;
    const ShoreHeader header{static_cast<float>(bands.size()),
                             static_cast<float>(found.cascade_count),
                             to_float(climate.compute_max_height(synthesizer)),
                             to_float(estimate_wave_bound(synthesizer, domain, climate))};
    const std::vector<Transfer> transfers =
        solve_band_transfers(domain, header.wave_height, bands, threads, report_progress);
    const int side = domain.resolution;

    const Raster<float> depth = domain.rasterize_depths(side);
    const auto cell = to_float(domain.side / side);
    Raster<char> is_sea(side, side);
    Raster<char> is_gentle(side, side);
    is_sea.for_each_cell([&](int x, int y, char& sea) {
        sea = depth.at(x, y) > 0 ? 1 : 0;
        is_gentle(x, y) =
            sea != 0 && domain.get_steepness(domain.get_cell_position(x, y, side), cell) < 0.5 ? 1
                                                                                               : 0;
    });
    const Flux flux = compute_flux(domain, bands, transfers, is_sea);
    const auto unbroken = to_float(compute_unbroken_depth(domain, header.wave_height));
    // Sideways motion must change slowly from cell to cell, or the surface would tear.
    Raster<float> horizontal_gain = depth;
    for (float& value : horizontal_gain.values)
        value = glm::smoothstep(0.1F * unbroken, unbroken, value);
    horizontal_gain.limit_slope(cell / std::max(header.wave_bound, 1e-3F));

    std::vector<Raster<float>> planes(static_cast<std::size_t>(ShorePlane::count), {side, side});
    for_each_parallel(threads, side, [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < side; ++x) {
            const float here = depth.at(x, y);
            const float height = flux.height.at(x, y);
            const glm::vec2 upwave =
                trace_upwave(flux, depth, is_gentle, {x, y}, cell, domain.is_lake ? 1 : 70);
            const auto weight =
                to_float(domain.get_blend_weight(domain.get_cell_position(x, y, side)));
            std::size_t i = 0;
            for (const float value :
                 {std::lerp(1.0F, horizontal_gain.at(x, y), weight),
                  std::min(upwave.x * height, std::max(here, 0.02F)),
                  height > 0.003F ? std::min(upwave.y / height, 25.0F) : 0, upwave.y})
                planes[i++](x, y) = value;
        }
    });

    // Rays from neighbouring cells can part.
    for (const ShorePlane plane :
         {ShorePlane::limiting_depth, ShorePlane::swash, ShorePlane::exposure})
        planes[static_cast<std::size_t>(plane)].diffuse(
            plane == ShorePlane::limiting_depth ? is_sea : Raster<char>(1, 1, 1), 8);

    Solution solution(header_floats + band_floats * bands.size());
    std::memcpy(solution.data(), &header, sizeof header);
    for (std::size_t i = 0; i < bands.size(); ++i)
        std::memcpy(&solution[header_floats + band_floats * i], &bands[i], sizeof(WaveBand));
    for (const Raster<float>& plane : planes)
        solution.insert(solution.end(), plane.values.begin(), plane.values.end());
    for (const Transfer& transfer : transfers) {
        for (const std::complex<float> value : transfer.values) solution.push_back(value.real());
        for (const std::complex<float> value : transfer.values) solution.push_back(value.imag());
    }
    for (const double downwind : climate.downwinds) {
        const Raster<glm::vec3> shelter =
            compute_shelter(domain, depth, horizontal_gain, downwind, unbroken, threads);
        for (int channel = 0; channel < 3; ++channel) {
            // The layer cancels the long waves of all their cascades with one factor.
            for (const glm::vec3& value : shelter.values)
                solution.push_back(value[channel < found.cascade_count ? 0 : channel]);
        }
    }
    report_progress(1);
    return solution;
}

ShoreSolution::ShoreSolution(const ShoreDomain& domain, const Solution& solution)
    : header{solution.at(0), solution.at(1), solution.at(2), solution.at(3)},
      bands(static_cast<std::size_t>(header.band_count)),
      texels(std::size_t{1} * domain.resolution * domain.resolution),
      planes(std::span(solution).subspan(header_floats + band_floats * bands.size())) {
    for (std::size_t i = 0; i < bands.size(); ++i)
        std::memcpy(&bands[i], &solution[header_floats + band_floats * i], sizeof(WaveBand));
}

}  // namespace ocean
