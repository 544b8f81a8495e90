#include "shore/bands.hpp"

#include <glm/geometric.hpp>

namespace ocean {
namespace {

struct WeightedValue {
    double value;
    double energy;
};

// Lloyd's k-means, initialised at quantiles of the energy. Clusters with next to none are dropped.
std::vector<WeightedValue> find_clusters(std::vector<WeightedValue> points, int count,
                                         double min_gap) {
    std::ranges::sort(points, {},
                      [](WeightedValue point) { return std::pair(point.value, point.energy); });
    double total_energy = 0;
    for (const WeightedValue& point : points) total_energy += point.energy;
    std::vector<WeightedValue> means;
    double sum = 0;
    int quantile_index = 0;
    for (const WeightedValue& point : points) {
        for (sum += point.energy; sum > total_energy * (quantile_index + 0.5) / count;
             ++quantile_index) {
            if (means.empty() || point.value > means.back().value + min_gap) means.push_back(point);
        }
    }
    for (int iteration = 0; iteration < 12 && !means.empty(); ++iteration) {
        std::vector<WeightedValue> sums(means.size());
        std::size_t i = 0;
        for (const auto& [value, energy] : points) {
            while (i + 1 < means.size() && 2 * value > means[i].value + means[i + 1].value) ++i;
            sums[i] = {sums[i].value + value * energy, sums[i].energy + energy};
        }
        std::erase_if(sums, [&](const WeightedValue& cluster) {
            return cluster.energy < 0.003 * total_energy;
        });
        for (WeightedValue& cluster : sums) cluster.value /= cluster.energy;
        means = sums;
    }
    return means;
}

// Where one cluster gives way to the next. The slight bias keeps it off any wave of the grid.
double find_boundary(const std::vector<WeightedValue>& clusters, std::size_t next, double first,
                     double last) {
    if (next == 0 || next == clusters.size()) return next == 0 ? first : last;
    return std::lerp(clusters[next - 1].value, clusters[next].value, 0.50137);
}

// A cascade whose long waves never have this fraction of the sea's variance is only sheltered.
constexpr double min_cascade_fraction = 0.05;

struct LongWave {
    glm::dvec2 cycles;  ///< To the largest tile, along U and V.
    double energy;      ///< Its greatest fraction of the sea's variance, on any frame.
};

// Empty for a cascade after the first that has too little energy.
std::vector<LongWave> list_long_waves(Synthesizer& synthesizer, const LongWaveSource& source,
                                      const Frames& frames) {
    const Cascade& grid = source.grid;
    const double scale = synthesizer.sea.cascades.front().size / grid.size;
    std::vector<LongWave> waves;
    double max_fraction = 0;
    for (const int frame : source.min_cycles < source.max_cycles ? frames : Frames()) {
        const double variance = std::pow(compute_open_height(synthesizer, frame) / 4, 2);
        if (variance == 0) continue;
        const std::vector<float> table = synthesizer.waves.download_amplitudes(grid, frame);
        std::size_t count = 0;
        double fraction = 0;
        const auto add_wave = [&](int u, int v, std::complex<double> amplitude) {
            if (count == waves.size()) waves.push_back({scale * glm::dvec2(u, v), 0});
            const double energy = std::norm(amplitude) / 2 / variance;
            waves[count].energy = std::max(waves[count].energy, energy);
            fraction += energy;
            ++count;
        };
        InverseFft::for_each_value(grid.resolution, [&](std::size_t index, int m, int n) {
            if (m * m + n * n >= source.max_cycles * source.max_cycles) return;
            const std::complex<double> a(table[4 * index], table[4 * index + 1]);
            const std::complex<double> rotated(-table[4 * index + 3], table[4 * index + 2]);
            add_wave(m, -n, a + rotated);
            if (m > 0) add_wave(-m, n, a - rotated);
        });
        max_fraction = std::max(max_fraction, fraction);
    }
    if (grid.index > 0 && max_fraction < min_cascade_fraction) return {};
    return waves;
}

}  // namespace

LongWaveSource::LongWaveSource(const Sea& sea, const ShoreDomain& domain, int cascade)
    : grid(sea.cascades.at(cascade)),
      min_cycles(grid.band.low * std::exp(-band_edge_width) / grid.get_k_step()) {
    const double shortest =
        std::max(7 * domain.side / domain.cell_count,
                 domain.compute_wavelength(2.2 * domain.peak_omega, domain.water.depth));
    // Beyond 120 cycles the grid grows only to hold the spectral peak.
    const double peak_cycles =
        grid.size / domain.compute_wavelength(domain.peak_omega, domain.water.depth);
    // The slight bias keeps the limit off any wave of the grid.
    max_cycles = std::min(grid.size / shortest, std::clamp(2 * peak_cycles, 120.0, 500.0)) + 0.0137;
    // The first cascade has all regular waves, whatever its band.
    if (cascade > 0 || sea.regular_waves.empty())
        max_cycles =
            std::min(max_cycles, grid.band.high * std::exp(band_edge_width) / grid.get_k_step());
    grid.resolution = round_up_resolution(8 * max_cycles, 128, max_cycles > 250 ? 2048 : 1024);
}

WaveBands find_bands(Synthesizer& synthesizer, const ShoreDomain& domain,
                     const WaveClimate& climate) {
    const Sea& sea = synthesizer.sea;
    const Cascade& grid = sea.cascades.front();
    std::vector<LongWave> waves;
    int cascade_count = 1;
    double max_cycles = 0;
    for (const Cascade& cascade : sea.cascades) {
        const LongWaveSource source(sea, domain, cascade.index);
        const std::vector<LongWave> cascade_waves =
            list_long_waves(synthesizer, source, climate.frames);
        if (cascade_waves.empty()) continue;
        waves.insert(waves.end(), cascade_waves.begin(), cascade_waves.end());
        cascade_count = cascade.index + 1;
        max_cycles = std::max(max_cycles, source.max_cycles * grid.size / cascade.size);
    }
    std::vector<WeightedValue> radii;
    double total_energy = 0;
    for (const auto& [cycles, energy] : waves) {
        if (energy > 0) radii.push_back({std::log(glm::length(cycles)), energy});
        total_energy += energy;
    }

    std::vector<WaveBand> bands;
    const std::vector<WeightedValue> rings = find_clusters(radii, max_frequency_count, 0.05);
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const double low = std::exp(find_boundary(rings, ring, -1, 0));
        const double high = std::exp(find_boundary(rings, ring + 1, 0, std::log(max_cycles)));
        std::vector<WeightedValue> angles;
        std::complex<double> mean;
        for (const auto& [cycles, energy] : waves) {
            const double radius = glm::length(cycles);
            if (radius < low || radius >= high) continue;
            angles.push_back({std::atan2(cycles.y, cycles.x), energy});
            mean += std::polar(energy, angles.back().value);
        }
        const double opposite_heading = std::arg(mean) - two_pi / 2 + 0.0137;
        for (WeightedValue& angle : angles)
            angle.value = std::fmod(angle.value - opposite_heading + 2 * two_pi, two_pi);
        const std::vector<WeightedValue> sectors =
            find_clusters(angles, climate.heading_count, 0.05);
        for (std::size_t sector = 0; sector < sectors.size(); ++sector) {
            const double first = find_boundary(sectors, sector, 0, two_pi);
            bands.push_back(
                {to_float(sea.water.compute_omega(std::exp(rings[ring].value) * grid.get_k_step())),
                 to_float(opposite_heading + sectors[sector].value), to_float(low), to_float(high),
                 to_float(opposite_heading + first),
                 to_float(find_boundary(sectors, sector + 1, 0, two_pi) - first),
                 to_float(sectors[sector].energy / total_energy)});
        }
    }
    return {bands, cascade_count};
}

}  // namespace ocean
