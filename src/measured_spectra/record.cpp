#include "measured_spectra/record.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "measured_spectra/unsupported_formats.hpp"

namespace ocean {

std::string read_spectrum_file(const std::filesystem::path& path) {
    return read_file(path, 1'000'000'000, 1'000'000);
}

const std::vector<RecordFormat>& get_record_formats() {
    static const std::vector<RecordFormat> formats{
        {is_swan, read_swan},       {is_ww3, read_ww3},   {is_obscape, read_obscape},
        {is_triaxys, read_triaxys}, {is_ndbc, read_ndbc}, {is_table, read_table},
    };
    return formats;
}

Record read_record(const RecordRequest& request) {
    reject_unsupported_format(request.file);
    const std::string text = read_spectrum_file(request.file);
    const auto is_control = [](char c) { return c >= 0 && c < '\t'; };
    if (std::ranges::any_of(std::string_view(text).substr(0, 4096), is_control)) {
        throw InputError(
            "{}: this is a binary file, and spectra are read as text. Export it as CSV, or in "
            "SWAN's format.",
            request.file.string());
    }
    for (const RecordFormat& format : get_record_formats()) {
        if (format.matches(text)) return format.read(text, request);
    }
    throw InputError(
        "{}:1: this is no spectrum of SWAN, WAVEWATCH III or NDBC, and no table. A table has a row "
        "of column names, such as frequency_hz,density_m2_per_hz,direction_from_deg,spread_deg.",
        request.file.string());
}

RecordSelector::RecordSelector(const RecordRequest& request, int locations, bool has_times)
    : request_(request) {
    if (request.location > locations) {
        throw InputError("{}: sea.location cannot be {}: the file has {}.", request.file.string(),
                         request.location, format_count(locations, "location"));
    }
    if (request.time && !has_times) {
        throw InputError("{}: the file has no times, so leave sea.record out.",
                         request.file.string());
    }
}

void RecordSelector::add_candidate(int location, std::optional<UtcTime> time,
                                   const std::function<Record()>& make_record) {
    if (nonempty_locations_.size() < 10 && std::ranges::count(nonempty_locations_, location) == 0)
        nonempty_locations_.push_back(location);
    if (location != request_.location) return;
    if (time) times_.push_back(*time);
    if (request_.time ? time != request_.time : selected_ && time < selected_->time) return;
    Record record = make_record();
    record.time = time;
    if (std::ranges::any_of(record.energy, [](double energy) { return energy > 0; }))
        selected_ = record;
}

Record RecordSelector::get_selected() const {
    if (selected_) return *selected_;
    if (!nonempty_locations_.empty() &&
        std::ranges::count(nonempty_locations_, request_.location) == 0 && times_.empty()) {
        throw InputError("{}: location {} is empty. Set sea.location to one that is not: {}.",
                         request_.file.string(), request_.location,
                         fmt::join(nonempty_locations_, ", "));
    }
    throw_time_not_found(request_, times_);
}

Record select_single_record(const RecordRequest& request, const Record& record) {
    RecordSelector selector(request, 1, false);
    selector.add_candidate(1, std::nullopt, [&] { return record; });
    return selector.get_selected();
}

void throw_time_not_found(const RecordRequest& request, std::vector<UtcTime> times,
                          const std::string& problem) {
    if (!request.time || times.empty()) {
        throw InputError("{}: no record holds a complete spectrum{}. Choose another file.",
                         request.file.string(), problem.empty() ? "" : ": " + problem);
    }
    std::ranges::sort(times);
    const auto after = std::ranges::upper_bound(times, *request.time);
    std::vector<std::string> neighbours;
    if (after != times.begin()) neighbours.push_back(format_utc(*std::prev(after)));
    if (after != times.end()) neighbours.push_back(format_utc(*after));
    throw InputError(
        "{}: {}. Set sea.record to the nearest complete one: {}. The file runs from {} to {}.",
        request.file.string(),
        problem.empty() ? "no spectrum at " + format_utc(*request.time) : problem,
        fmt::join(neighbours, " or "), format_utc(times.front()), format_utc(times.back()));
}

}  // namespace ocean
