#include "measured_spectra/directions.hpp"

#include <algorithm>

#include "base/angles.hpp"

namespace ocean {

std::vector<double> compute_maximum_entropy_distribution(std::complex<double> c1,
                                                         std::optional<std::complex<double>> c2) {
    // Rounded measurements can lie outside what any distribution has, or so near the edge that its
    // peaks fall between sectors. Limiting the second reflection coefficient keeps c1 exact.
    constexpr double max_reflection = 0.9;
    std::complex<double> phi2 = c2 ? (*c2 - c1 * c1) / (1 - std::norm(c1)) : 0;
    if (std::abs(phi2) > max_reflection) phi2 *= max_reflection / std::abs(phi2);
    const std::complex<double> phi1 = c1 - phi2 * std::conj(c1);

    constexpr int samples = 16;
    std::vector<double> weights(sector_count);
    for (int i = 0; i < sector_count * samples; ++i) {
        const auto z = std::polar(1.0, -two_pi * ((i + 0.5) / samples - 0.5) / sector_count);
        weights[i / samples] += 1 / std::norm(1.0 - phi1 * z - phi2 * z * z);
    }
    return weights;
}

std::complex<double> make_fourier_coefficient(int order, double ratio, double bearing) {
    return std::polar(std::min(ratio, 0.99), order * to_radians(flip_bearing(bearing)));
}

// The wrapped normal distribution.
std::vector<double> compute_wrapped_normal(double direction, double ratio) {
    const double variance = -2 * std::log(std::clamp(ratio, 0.01, 0.9998));
    std::vector<double> weights(sector_count);
    for (int i = -2 * sector_count; i < 3 * sector_count; ++i) {
        const double offset = two_pi * i / sector_count - to_radians(normalize_degrees(direction));
        weights[(i + 2 * sector_count) % sector_count] +=
            std::exp(-offset * offset / (2 * variance));
    }
    return weights;
}

double spread_to_ratio(double spread) {
    return 1 - std::pow(to_radians(spread), 2) / 2;
}

DirectionGrid::DirectionGrid(const std::vector<double>& directions)
    : column_count_(directions.size()) {
    for (std::size_t column = 0; column < column_count_; ++column)
        column_by_direction_[directions[column]] = column;
    if (!is_valid()) return;
    // The grid is even but may cover only a sector, so its step is the smallest one.
    for (auto next = std::next(column_by_direction_.begin()); next != column_by_direction_.end();
         ++next) {
        step_ = std::min(step_, next->first - std::prev(next)->first);
    }
}

void DirectionGrid::add_row(Record& record, double frequency,
                            std::span<const double> densities) const {
    if (frequency == 0) return;
    double energy = 0;
    std::vector<double> weights(sector_count);
    for (const auto& [degrees, column] : column_by_direction_) {
        energy += densities[column] * step_;
        // Each direction falls off to its neighbours, which is linear interpolation.
        constexpr double width = 360.0 / sector_count;
        const double radius = std::max(step_, width);
        for (int j = static_cast<int>(std::ceil((degrees - radius) / width));
             j * width < degrees + radius; ++j) {
            weights[(j + sector_count) % sector_count] +=
                std::max(densities[column], 0.0) *
                std::max(1 - std::abs(j * width - degrees) / radius, 0.0);
        }
    }
    record.frequencies.push_back(frequency);
    record.energy.push_back(energy > min_energy ? energy : 0);
    record.directions.push_back(energy > min_energy ? weights : std::vector<double>());
}

}  // namespace ocean
