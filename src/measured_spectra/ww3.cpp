// The ASCII spectra of the wave model WAVEWATCH III: a header with three counts, the frequencies
// and the directions; then for each time and point a line about the point and its densities,
// direction by direction. Densities are in m^2/Hz/radian, and directions in radians that waves go
// to, clockwise from north.
#include <algorithm>

#include "base/angles.hpp"
#include "measured_spectra/directions.hpp"
#include "measured_spectra/line_reader.hpp"

namespace ocean {
namespace {

void require_line(LineReader& lines, std::string_view what) {
    if (!lines.read_line()) throw lines.make_truncation_error(what);
}

std::vector<double> read_numbers(LineReader& lines, std::size_t count, std::string_view what) {
    std::vector<double> values;
    while (values.size() < count) {
        require_line(lines, what);
        for (std::size_t i = 0; i < lines.get_words().size(); ++i) {
            // Fortran drops the E of an exponent with three digits, as in 0.261-101.
            const std::string_view word = lines.get_words()[i];
            const bool is_tiny = word.size() > 5 && word[word.size() - 4] == '-' &&
                                 word.find_first_of("Ee") == std::string::npos;
            values.push_back(is_tiny ? 0 : lines.read_number(i));
        }
    }
    if (values.size() > count)
        throw lines.make_error("there are more values here than the header says.");
    return values;
}

}  // namespace

bool is_ww3(std::string_view text) {
    LineReader lines(text, {});
    return lines.read_line() && to_lowercase(lines.get_words().front()) == "'wavewatch";
}

Record read_ww3(std::string_view text, const RecordRequest& request) {
    LineReader lines(text, request.file);
    require_line(lines, "the header");
    if (lines.get_words().size() < 6 || to_lowercase(lines.get_words()[2]) != "spectra'") {
        throw lines.make_error(
            "this output of WAVEWATCH III holds no 2D spectra. Use its .spec file.");
    }
    const std::size_t rows = lines.read_integer(3, 2, 2000);
    const std::size_t columns = lines.read_integer(4, 2, 1440);
    const int points = lines.read_integer(5, 1, 1'000'000);
    const std::vector<double> frequencies = read_numbers(lines, rows, "the frequencies");
    check_frequencies(frequencies, lines, true);

    // They are printed to three digits, and are always even around the circle.
    std::vector<double> directions = read_numbers(lines, columns, "the directions");
    const double first = directions.front();
    const double step = two_pi / static_cast<double>(columns);
    for (double& direction : directions) {
        const double steps =
            std::fmod(std::round((direction - first) / step), static_cast<double>(columns));
        direction = normalize_degrees(
            90 - (first + step * (steps < 0 ? steps + static_cast<double>(columns) : steps)) /
                     to_radians(1));
    }
    const DirectionGrid grid(directions);
    if (!grid.is_valid()) throw lines.make_error("the directions are all the same.");

    RecordSelector selector(request, points, true);
    while (lines.read_line()) {
        const auto time = parse_utc(fmt::format("{}", fmt::join(lines.get_words(), ".")));
        if (!time)
            throw lines.make_error("expected a time such as 20220912 060000, and found {}.",
                                   quote(lines.get_line()));
        for (int point = 1; point <= points; ++point) {
            require_line(lines, "a point's name");
            const std::vector<double> table =
                read_numbers(lines, rows * columns, "the rest of the spectrum");
            if (std::ranges::max(table) <= 0) continue;
            selector.add_candidate(point, time, [&] {
                Record record;
                std::vector<double> row(columns);
                for (std::size_t i = 0; i < rows; ++i) {
                    for (std::size_t j = 0; j < columns; ++j)
                        row[j] = table[j * rows + i] * to_radians(1);
                    grid.add_row(record, frequencies[i], row);
                }
                return record;
            });
        }
    }
    return selector.get_selected();
}

}  // namespace ocean
