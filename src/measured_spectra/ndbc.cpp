// Spectra from the buoys of NOAA's National Data Buoy Center: an energy file, and beside it four
// files with the first two Fourier terms of direction.
#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "measured_spectra/directions.hpp"
#include "measured_spectra/gaps.hpp"
#include "measured_spectra/line_reader.hpp"
#include "measured_spectra/ndbc_table.hpp"
#include "measured_spectra/record.hpp"

namespace ocean {
namespace {

// The files of one buoy: energy, alpha1, alpha2, r1 and r2.
constexpr std::array<std::string_view, 5> realtime_suffixes{".data_spec", ".swdir", ".swdir2",
                                                            ".swr1", ".swr2"};
constexpr std::string_view historical_letters = "wdijk";
constexpr std::size_t station_length = 5;

struct BuoyName {
    std::size_t quantity;
    std::string common_part;  ///< What all five names share.
};

std::optional<BuoyName> parse_buoy_name(const std::filesystem::path& file) {
    std::string name = to_lowercase(file.filename().string());
    for (const std::string_view extension : {".gz", ".txt"}) {
        if (name.ends_with(extension)) name.resize(name.size() - extension.size());
    }
    for (std::size_t quantity = 0; quantity < realtime_suffixes.size(); ++quantity) {
        const std::string_view suffix = realtime_suffixes[quantity];
        if (name.ends_with(suffix)) {
            return BuoyName{quantity, name.erase(name.size() - suffix.size())};
        }
    }
    // The letter stands between the station and the year, as in 41010w2019 and 41010wb2007.
    if (name.size() < station_length + 3) return std::nullopt;
    const std::size_t quantity = historical_letters.find(name[station_length]);
    if (quantity == std::string_view::npos || std::isdigit(name[station_length + 2] & 0xFF) == 0) {
        return std::nullopt;
    }
    return BuoyName{quantity, name.replace(station_length, 1, "/")};
}

InputError make_quantity_error(const std::filesystem::path& file) {
    return InputError(
        "{}:1: this holds directions, not energy. Name the .data_spec file, or the one with \"w\" "
        "after the station; the others are found beside it.",
        file.string());
}

std::array<std::filesystem::path, 5> find_buoy_files(const std::filesystem::path& energy) {
    std::array<std::filesystem::path, 5> files;
    const auto name = parse_buoy_name(energy);
    if (!name) return files;
    if (name->quantity != 0) throw make_quantity_error(energy);
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(
             energy.has_parent_path() ? energy.parent_path() : ".", ignored)) {
        const auto other = parse_buoy_name(entry.path());
        if (!other || other->common_part != name->common_part || !entry.is_regular_file(ignored))
            continue;
        // Of a packed and an unpacked copy, take the same one wherever the directory is listed.
        auto& file = files.at(other->quantity);
        if (file.empty() || entry.path() < file) file = entry.path();
    }
    return files;
}

// One of the four direction files.
class DirectionFile {
public:
    DirectionFile(const std::filesystem::path& file, bool is_ratio)
        : name(file.filename()), max_value_(is_ratio ? 1.1 : 360) {
        if (file.empty()) return;
        table_ = std::make_unique<BuoyTable>(read_spectrum_file(file), file);
        // Historical files hold ratios as percentages, unless someone has converted the whole file.
        in_percent_ = is_ratio && std::ranges::any_of(table_->rows, [&](const auto& entry) {
                          return entry.second.is_historical &&
                                 (entry.second.looks_like_directions ||
                                  std::ranges::any_of(entry.second.values,
                                                      [&](double v) { return v > max_value_; }));
                      });
    }

    /// False for a file that is not there, or is of a buoy that measures no directions.
    bool has_values() const { return table_ && !table_->rows.empty(); }

    const BuoyRow* find_row(UtcTime time) const {
        return has_values() && table_->rows.contains(time) ? &table_->rows.at(time) : nullptr;
    }

    /// NaN where it has none.
    double get_value(UtcTime time, double frequency) const {
        const BuoyRow* found = find_row(time);
        if (found == nullptr) return NAN;
        constexpr double rounding = 0.0006;
        const auto match = std::ranges::lower_bound(*found->frequencies, frequency - rounding);
        if (match == found->frequencies->end() || *match > frequency + rounding) return NAN;
        const double value = found->values[match - found->frequencies->begin()] /
                             (found->is_historical && in_percent_ ? 100 : 1);
        return value <= max_value_ ? value : NAN;
    }

    std::string name;

private:
    std::unique_ptr<BuoyTable> table_;
    double max_value_;
    bool in_percent_ = false;
};

// alpha1, alpha2, r1 and r2.
using DirectionFiles = std::array<DirectionFile, 4>;

// Why a record is incomplete; empty if it is not.
std::string describe_incompleteness(UtcTime time, const BuoyTable& table,
                                    const DirectionFiles& direction_files) {
    const BuoyRow& row = table.rows.at(time);
    const std::vector<double>& f = *row.frequencies;
    const auto extends_row = [&](const std::vector<double>& grid) {
        return !row.is_historical && grid.size() > f.size() &&
               std::equal(f.begin(), f.end(), grid.begin());
    };
    const BuoyRow* alpha1 = direction_files[0].find_row(time);
    if (std::ranges::any_of(table.grids, extends_row) ||
        (alpha1 != nullptr && extends_row(*alpha1->frequencies))) {
        return fmt::format("its row is truncated after {}", format_count(f.size(), "bin"));
    }
    if (has_wide_gap(f, row.values)) return "too many of its bins are missing";
    if (!direction_files[0].has_values() || !direction_files[2].has_values()) return "";

    const std::vector<double> energy = fill_gaps(*row.frequencies, row.values);
    for (const DirectionFile& direction_file : direction_files) {
        double missing_energy = 0;
        for (std::size_t i = 0; i < f.size() && direction_file.has_values(); ++i) {
            if (std::isnan(direction_file.get_value(time, f[i]))) missing_energy += energy[i];
        }
        if (missing_energy > 0.25 * std::accumulate(energy.begin(), energy.end(), 0.0)) {
            return direction_file.name + " lacks its directions";
        }
    }
    return "";
}

Record make_buoy_record(UtcTime time, const BuoyRow& row, const DirectionFiles& direction_files) {
    Record record{time, *row.frequencies, fill_gaps(*row.frequencies, row.values), {}};
    record.rounding = row.is_historical ? 0.005 : 0.0005;
    bool has_directions = false;
    for (const double frequency : record.frequencies) {
        const auto read_coefficient = [&](int order) -> std::optional<std::complex<double>> {
            const double bearing = direction_files.at(order - 1).get_value(time, frequency);
            const double ratio = direction_files.at(order + 1).get_value(time, frequency);
            if (std::isnan(bearing + ratio)) return std::nullopt;
            return make_fourier_coefficient(order, ratio, bearing);
        };
        const auto c1 = read_coefficient(1);
        record.directions.push_back(
            c1 ? compute_maximum_entropy_distribution(*c1, read_coefficient(2))
               : std::vector<double>());
        has_directions |= c1.has_value();
    }
    if (!has_directions) {
        record.warnings.push_back(
            "this record has no directions, so sea.direction and sea.spreading are used. " +
            std::string(
                direction_files[0].name.empty() || direction_files[2].name.empty()
                    ? "Directions need the .swdir and .swr1 files beside sea.file, and are "
                      "finer with .swdir2 and .swr2 (historical: d, j, i and k in place of w)."
                    : "The buoy's direction files hold only missing values."));
    }
    if (const auto gaps =
            std::ranges::count_if(row.values, [](double v) { return std::isnan(v); })) {
        record.warnings.push_back(format_missing_bins_warning(gaps));
    }
    return record;
}

}  // namespace

bool is_ndbc(std::string_view text) {
    LineReader lines(text, {});
    while (lines.read_line()) {
        const std::string word = to_lowercase(lines.get_words().front());
        if (word.starts_with("#y") || word.starts_with("yy")) return true;
        if (!word.starts_with('#')) return parse_number<int>(word) && lines.get_words().size() > 5;
    }
    return false;
}

Record read_ndbc(std::string_view text, const RecordRequest& request) {
    const BuoyTable table(text, request.file);
    const auto files = find_buoy_files(request.file);
    if (request.location != 1) {
        throw InputError("{}: a buoy has one location, so sea.location cannot be {}.",
                         request.file.string(), request.location);
    }
    const DirectionFiles direction_files{
        DirectionFile(files[1], false), DirectionFile(files[2], false),
        DirectionFile(files[3], true), DirectionFile(files[4], true)};
    std::vector<UtcTime> complete;
    // Of the record asked for, or else of the latest.
    std::string problem;
    for (const auto& [time, row] : table.rows) {
        // A buoy that is down reports nothing but zeros or missing values.
        if (std::ranges::none_of(row.values, [](double value) { return value > 0; })) continue;
        if (row.looks_like_directions) throw make_quantity_error(request.file);
        const std::string reason = describe_incompleteness(time, table, direction_files);
        if (reason.empty()) complete.push_back(time);
        if (time != request.time.value_or(time)) continue;
        problem = reason.empty()
                      ? ""
                      : fmt::format("the record at {} is incomplete: {}", format_utc(time), reason);
    }
    if (complete.empty() ||
        (request.time && !std::ranges::binary_search(complete, *request.time))) {
        throw_time_not_found(request, complete, problem);
    }
    const UtcTime time = request.time.value_or(complete.back());
    Record record = make_buoy_record(time, table.rows.at(time), direction_files);
    if (!problem.empty()) {
        record.warnings.push_back(
            fmt::format("{}. The latest complete one is used, at {}.", problem, format_utc(time)));
    }
    return record;
}

}  // namespace ocean
