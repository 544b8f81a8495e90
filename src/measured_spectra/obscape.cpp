// The 2D spectrum of an Obscape buoy: comments that list the frequencies, and then a row of
// densities in m^2/Hz/radian for each. Its columns go evenly round the bearings that waves come
// from, starting at north.
#include <algorithm>

#include "base/angles.hpp"
#include "measured_spectra/directions.hpp"
#include "measured_spectra/line_reader.hpp"

namespace ocean {
namespace {

DirectionGrid make_even_bearings(std::size_t count) {
    std::vector<double> directions;
    for (std::size_t i = 0; i < count; ++i)
        directions.push_back(
            flip_bearing(360.0 * static_cast<double>(i) / static_cast<double>(count)));
    return DirectionGrid(directions);
}

std::vector<double> read_numbers_from(const LineReader& lines, std::size_t first) {
    std::vector<double> numbers;
    for (std::size_t i = first; i < lines.get_words().size(); ++i)
        numbers.push_back(lines.read_number(i));
    return numbers;
}

}  // namespace

bool is_obscape(std::string_view text) {
    return to_lowercase(text.substr(0, 4096)).find("# columns [deg]") != std::string::npos;
}

Record read_obscape(std::string_view text, const RecordRequest& request) {
    std::string spaced(text);
    std::ranges::replace(spaced, ',', ' ');
    LineReader lines(spaced, request.file);
    std::vector<double> frequencies;
    while (lines.read_line() && lines.get_words().front().starts_with('#')) {
        if (to_lowercase(lines.get_line()).starts_with("# rows [hz] ="))
            frequencies = read_numbers_from(lines, 4);
    }
    check_frequencies(frequencies, lines);
    const DirectionGrid grid = make_even_bearings(lines.get_words().size());
    Record record;
    // Densities have four decimals.
    record.rounding = 0.00005 * two_pi;
    for (const double frequency : frequencies) {
        std::vector<double> row = read_numbers_from(lines, 0);
        if (row.empty()) throw lines.make_truncation_error("the rest of the spectrum");
        if (!grid.is_valid() || row.size() != grid.count_columns())
            throw lines.make_error(
                "the row is truncated or does not match the others. Download the file again.");
        for (double& density : row) density *= to_radians(1);
        grid.add_row(record, frequency, row);
        lines.read_line();
    }
    return select_single_record(request, record);
}

}  // namespace ocean
