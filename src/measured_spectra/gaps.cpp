#include "measured_spectra/gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace ocean {

// A missing bin takes the straight line between its neighbours, and zero beyond the last.
std::vector<double> fill_gaps(const std::vector<double>& frequencies,
                              const std::vector<double>& values) {
    std::vector<double> energy(values.size());
    std::optional<std::size_t> last_valid;
    for (std::size_t i = 0; i < energy.size(); ++i) {
        if (std::isnan(values[i])) continue;
        energy[i] = values[i];
        for (std::size_t gap = last_valid.value_or(i) + 1; last_valid && gap < i; ++gap) {
            const auto& f = frequencies;
            energy[gap] = std::lerp(energy[*last_valid], energy[i],
                                    (f[gap] - f[*last_valid]) / (f[i] - f[*last_valid]));
        }
        last_valid = i;
    }
    return energy;
}

// One missing bin can be bridged anywhere. More can only where the spectrum is low on both sides,
// and they are few or lie outside the band that holds nearly all of any sea.
bool has_wide_gap(const std::vector<double>& frequencies, const std::vector<double>& values) {
    const auto is_missing = [](double value) { return std::isnan(value); };
    const double low = 0.1 * std::ranges::max(fill_gaps(frequencies, values));
    for (auto end = values.begin(); end != values.end();) {
        const auto first = std::find_if(end, values.end(), is_missing);
        end = std::find_if_not(first, values.end(), is_missing);
        if (end - first <= 1) continue;
        const bool is_outside = frequencies.at(end - values.begin() - 1) < 0.04 ||
                                frequencies.at(first - values.begin()) > 0.35;
        if ((first != values.begin() && first[-1] > low) || (end != values.end() && *end > low) ||
            (end - first > 3 && !is_outside)) {
            return true;
        }
    }
    return false;
}

std::string format_missing_bins_warning(std::size_t count) {
    return fmt::format("the record lacks {}, interpolated from the neighbouring ones.",
                       format_count(count, "bin"));
}

}  // namespace ocean
