#include "sea/measured.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <numeric>

#include "base/text.hpp"
#include "sea/water.hpp"

namespace ocean {
namespace {

constexpr std::size_t tail_bins = 4;

// By central differences, and one-sided at the ends.
double get_band_width(const std::vector<double>& f, std::size_t i) {
    const std::size_t below = i > 0 ? i - 1 : 0;
    const std::size_t above = std::min(i + 1, f.size() - 1);
    return (f[above] - f[below]) / static_cast<double>(above - below);
}

void normalise_directions(std::vector<double>& weights) {
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight *= sector_count / (two_pi * sum);
}

// A frequency without directions borrows those of the nearest that has them.
void complete_directions(Record& record) {
    const auto known = record.directions;
    const bool has_any =
        std::ranges::any_of(known, [](const auto& weights) { return !weights.empty(); });
    for (std::size_t i = 0; i < known.size(); ++i) {
        auto& weights = record.directions[i];
        for (std::size_t distance = 1; has_any && weights.empty() && distance < known.size();
             ++distance) {
            if (distance <= i) weights = known[i - distance];
            if (weights.empty() && i + distance < known.size()) weights = known[i + distance];
        }
        if (weights.empty()) weights.assign(sector_count, 1);
        normalise_directions(weights);
    }
}

// Buoys round their last bins to zero. Replaces those by one bin on the f^-5 tail (Phillips 1958)
// that fits the last bins with energy, and has their mean directions.
// It stays under what that rounding could hide; true if that holds it down.
bool attach_tail(Record& record) {
    const auto peak =
        static_cast<std::size_t>(std::ranges::max_element(record.energy) - record.energy.begin());
    std::size_t count = record.energy.size();
    while (record.energy[count - 1] == 0) --count;
    const double start =
        record.frequencies[count - 1] +
        std::min(get_band_width(record.frequencies, count - 1), record.frequencies[count - 1]);

    const std::size_t first = std::max(count - std::min(count, tail_bins), peak);
    double level = 0;
    std::vector<double> weights(sector_count);
    for (std::size_t i = first; i < count; ++i) {
        level += record.energy[i] * std::pow(record.frequencies[i] / start, 5);
        std::ranges::transform(weights, record.directions[i], weights.begin(), std::plus());
    }
    normalise_directions(weights);
    // A spectrum that falls faster than the tail must not rise again to meet it.
    const double ceiling =
        std::max(record.energy[count - 1], record.energy[count - std::min<std::size_t>(count, 2)]);

    const double fitted = std::min(level / static_cast<double>(count - first), ceiling);
    const bool is_clamped = count < record.energy.size() && record.rounding < fitted;

    record.frequencies.resize(count);
    record.energy.resize(count);
    record.directions.resize(count);
    record.frequencies.push_back(start);
    record.energy.push_back(is_clamped ? record.rounding : fitted);
    record.directions.push_back(weights);
    return is_clamped;
}

// Fills the rows by linear interpolation of the energy in each sector.
void resample_record(const Record& record, double variance, MeasuredTable& table) {
    const auto& f = record.frequencies;
    const double first = std::max(f.front() - get_band_width(f, 0) / 2, f.front() / 2);
    const double step = std::log(f.back() / first) / (MeasuredTable::rows - 1);
    table.first_omega = two_pi * first;
    table.last_omega = two_pi * f.back();

    std::vector<double> energy;
    double table_variance = record.energy.back() * f.back() / 4;
    for (int row = 0; row < MeasuredTable::rows; ++row) {
        const double frequency = first * std::exp(step * row);
        const std::size_t i = std::upper_bound(f.begin() + 1, f.end() - 1, frequency) - f.begin();
        const double t = std::clamp((frequency - f[i - 1]) / (f[i] - f[i - 1]), 0.0, 1.0);
        energy.push_back(std::lerp(record.energy[i - 1], record.energy[i], t));
        table_variance +=
            energy.back() * frequency * step * (row % (MeasuredTable::rows - 1) == 0 ? 0.5 : 1);

        const double upper = energy.back() > 0 ? t * record.energy[i] / energy.back() : t;
        for (int j = 0; j < sector_count; ++j) {
            table.values.push_back(static_cast<float>(
                std::lerp(record.directions[i - 1][j], record.directions[i][j], upper)));
        }
        table.values.push_back(0);
    }
    for (std::size_t row = 0; row < energy.size(); ++row) {
        table.values[row * MeasuredTable::columns + sector_count] =
            static_cast<float>(energy[row] * variance / table_variance / two_pi);
    }
}

// Of the values as rounded for print, so that machines whose maths libraries differ in the last
// bit still agree that it is the same sea.
std::string compute_record_digest(const Record& record) {
    std::string text = fmt::format("{:.6g} {:.6g}", fmt::join(record.frequencies, " "),
                                   fmt::join(record.energy, " "));
    for (const auto& weights : record.directions) {
        for (const double weight : weights) {
            text += fmt::format(" {:.3f}", weight + 1e-7 * std::numbers::e);
        }
    }
    return compute_text_digest(text);
}

}  // namespace

MeasuredTable tabulate_record(const Record& measured) {
    MeasuredTable table;
    table.has_directions = std::ranges::any_of(
        measured.directions, [](const auto& weights) { return !weights.empty(); });
    table.time = measured.time;
    table.warnings = measured.warnings;
    Record record = measured;
    complete_directions(record);
    table.digest = compute_record_digest(record);

    double variance = 0;
    std::complex<double> heading;
    for (std::size_t i = 0; i < record.energy.size(); ++i) {
        const double band = record.energy[i] * get_band_width(record.frequencies, i);
        variance += band;
        for (int j = 0; j < sector_count; ++j) {
            heading += band * record.directions[i][j] * std::polar(1.0, two_pi * j / sector_count);
        }
    }
    table.direction = std::fmod(std::arg(heading) / to_radians(1) + 360, 360);
    table.peak_omega =
        two_pi *
        record.frequencies[std::ranges::max_element(record.energy) - record.energy.begin()];

    table.height = 4 * std::sqrt(variance);
    table.has_low_tail = attach_tail(record);
    resample_record(record, variance, table);
    return table;
}

}  // namespace ocean
