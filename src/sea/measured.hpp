// A measured record resampled for the shaders, with evenly spaced rows, no gaps, and a
// high-frequency tail.
#pragma once

#include <string>
#include <vector>

#include "measured_spectra/record.hpp"

namespace ocean {

struct MeasuredTable {
    static constexpr int rows = 1024;
    static constexpr int columns = sector_count + 1;

    /// Rows are evenly spaced in log(omega) between these. Above the last, energy falls as
    /// omega^-5.
    double first_omega = 1;
    double last_omega = 2;
    /// In each row: D(theta) for each sector, in 1/rad, and then S(omega), in m^2 s/rad.
    std::vector<float> values;

    bool has_directions = false;
    bool has_low_tail = false;  ///< The file's own zeros keep the tail below the fitted one.
    double peak_omega = 1;
    double height = 0;     ///< Significant, in metres.
    double direction = 0;  ///< Of travel, weighted by energy, in degrees.
    std::string digest;
    std::optional<UtcTime> time;
    std::vector<std::string> warnings;
};

/// The table holds the record's variance, tail included.
MeasuredTable tabulate_record(const Record& measured);

}  // namespace ocean
