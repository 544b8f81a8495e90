// One of the five files of an NDBC buoy, row by row.
//
// Real-time rows are a time and "value (frequency)" pairs. Historical files give the frequencies
// in a header, which has been "YY MM DD hh", "YYYY MM DD hh", "YYYY MM DD hh mm" and
// "#YY MM DD hh mm" in turn. Files that were joined have several headers.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "settings/utc_time.hpp"

namespace ocean {

struct BuoyRow {
    const std::vector<double>* frequencies;
    std::vector<double> values;  ///< NaN where missing.
    bool is_historical;
    bool looks_like_directions;
};

struct BuoyTable {
    /// Throws InputError with the line.
    BuoyTable(std::string_view text, const std::filesystem::path& file);
    BuoyTable(const BuoyTable&) = delete;
    BuoyTable& operator=(const BuoyTable&) = delete;
    ~BuoyTable() = default;

    /// Each list of frequencies that a row has.
    std::set<std::vector<double>> grids;
    /// Without those whose every value is missing.
    std::map<UtcTime, BuoyRow> rows;
};

}  // namespace ocean
