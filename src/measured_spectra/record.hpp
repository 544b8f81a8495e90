// One measured spectrum, as a file gives it, and the readers of such files.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "settings/utc_time.hpp"

namespace ocean {

/// Directions are held in this many equal sectors. Sector j is centred j * 360 / sectors degrees
/// counter-clockwise from +U, and holds the waves that travel that way.
constexpr int sector_count = 180;

constexpr std::size_t max_frequencies = 10'000;
/// In Hz. Anything slower is a tide or a drift, and no wave.
constexpr double min_frequency = 0.001;

/// In m^2/Hz. Less than this would be lost in a float.
constexpr double min_energy = 1e-30;

struct Record {
    std::optional<UtcTime> time;
    std::vector<double> frequencies;  ///< Hz, rising; at least two.
    std::vector<double> energy;       ///< m^2/Hz.
    /// For each frequency, the relative energy in each sector; empty where it is not known.
    std::vector<std::vector<double>> directions;
    /// Warnings about how the record was selected or repaired.
    std::vector<std::string> warnings = {};
    /// The most energy that the file's rounding could have turned into 0, in m^2/Hz.
    double rounding = 0;
};

struct RecordRequest {
    std::filesystem::path file;
    std::optional<UtcTime> time;  ///< The latest complete one, if empty.
    int location = 1;
};

struct RecordFormat {
    bool (*matches)(std::string_view text);
    /// Takes the text of `request.file`, and throws InputError with the line if it is faulty.
    Record (*read)(std::string_view text, const RecordRequest& request);
};

/// The first format that matches a text reads it.
const std::vector<RecordFormat>& get_record_formats();

bool is_swan(std::string_view text);
bool is_ww3(std::string_view text);
bool is_obscape(std::string_view text);
bool is_triaxys(std::string_view text);
bool is_ndbc(std::string_view text);
bool is_table(std::string_view text);
Record read_swan(std::string_view text, const RecordRequest& request);
Record read_ww3(std::string_view text, const RecordRequest& request);
Record read_obscape(std::string_view text, const RecordRequest& request);
Record read_triaxys(std::string_view text, const RecordRequest& request);
Record read_ndbc(std::string_view text, const RecordRequest& request);
Record read_table(std::string_view text, const RecordRequest& request);

/// Reads the file in whichever of those formats it has.
Record read_record(const RecordRequest& request);

/// The text of a spectrum's file, within the limits for those.
std::string read_spectrum_file(const std::filesystem::path& path);

/// Selects the requested record from a file with one per time and location.
class RecordSelector {
public:
    /// Throws if the request does not fit such a file.
    RecordSelector(const RecordRequest& request, int locations, bool has_times);

    /// Call it for each record that has waves. `make_record` is called only if the record may be
    /// selected.
    void add_candidate(int location, std::optional<UtcTime> time,
                       const std::function<Record()>& make_record);
    /// Throws if there is none.
    Record get_selected() const;

private:
    const RecordRequest& request_;
    std::vector<UtcTime> times_;
    std::vector<int> nonempty_locations_;
    std::optional<Record> selected_;
};

/// For a file of one record. Throws if the request does not fit that, or the record has no waves.
Record select_single_record(const RecordRequest& request, const Record& record);

/// Throws for a time that is not in `times`, and names the nearest that are. If the file has an
/// unusable record at that time, `problem` describes it.
[[noreturn]] void throw_time_not_found(const RecordRequest& request, std::vector<UtcTime> times,
                                       const std::string& problem = "");

}  // namespace ocean
