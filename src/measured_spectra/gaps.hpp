// Bins that a record lacks. Their values are NaN.
#pragma once

#include <string>
#include <vector>

namespace ocean {

/// Whether too many are missing to be interpolated.
bool has_wide_gap(const std::vector<double>& frequencies, const std::vector<double>& values);

std::vector<double> fill_gaps(const std::vector<double>& frequencies,
                              const std::vector<double>& values);

std::string format_missing_bins_warning(std::size_t count);

}  // namespace ocean
