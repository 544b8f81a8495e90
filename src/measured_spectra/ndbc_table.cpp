#include "measured_spectra/ndbc_table.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "measured_spectra/line_reader.hpp"

namespace ocean {
namespace {

struct BuoyHeader {
    std::size_t time_columns = 5;
    std::vector<double> frequencies;  ///< Empty in a real-time file.
};

bool is_buoy_header(const LineReader& lines) {
    const auto& words = lines.get_words();
    return words.size() > 3 && to_lowercase(words[0]).ends_with("yy") &&
           to_lowercase(words[3]) == "hh";
}

BuoyHeader read_buoy_header(const LineReader& lines) {
    const auto& words = lines.get_words();
    const auto column = [&](std::size_t i) {
        return i < words.size() ? to_lowercase(words[i]) : "";
    };
    BuoyHeader header{column(4) == "mm" ? 5U : 4U, {}};
    const std::string first = column(header.time_columns);
    if (first == "wvht" || first == "wdir" || first == "wd") {
        throw lines.make_error(
            "this is a buoy's summary, not a spectrum. Name its .data_spec file, or a historical "
            "one such as 41010w2019.txt.gz.");
    }
    if (!parse_number<double>(first)) return header;
    for (std::size_t i = header.time_columns; i < words.size(); ++i) {
        header.frequencies.push_back(lines.read_number(i));
    }
    check_frequencies(header.frequencies, lines);
    return header;
}

UtcTime read_buoy_time(const LineReader& lines, std::size_t columns) {
    const auto read_field = [&](std::size_t i) {
        return i < columns ? lines.read_integer(i, 0, 9999) : 0;
    };
    const int century = read_field(0) >= 100 ? 0 : read_field(0) < 70 ? 2000 : 1900;
    const auto time = make_utc(century + read_field(0), read_field(1), read_field(2), read_field(3),
                               read_field(4));
    if (!time) throw lines.make_error("the row does not start with a real date and time.");
    return *time;
}

double read_buoy_value(const LineReader& lines, std::size_t word) {
    if (to_lowercase(lines.get_words()[word]) == "mm") return NAN;
    const double number = lines.read_number(word);
    return number == 999 || number == 9999 || number < 0 ? NAN : number;
}

}  // namespace

BuoyTable::BuoyTable(std::string_view text, const std::filesystem::path& file) {
    LineReader lines(text, file);
    // Real-time rows describe themselves, so one copied out of its file is enough.
    if (!lines.read_line() ||
        (!is_buoy_header(lines) && (!parse_number<double>(lines.get_words().front()) ||
                                    text.find('(') == std::string_view::npos))) {
        throw lines.make_error(
            "this is neither an NDBC energy file (.data_spec, or historical such as "
            "41010w2019.txt.gz) nor a SWAN 2D spectrum.");
    }
    BuoyHeader header;
    std::size_t last_count = 0;
    do {
        if (is_buoy_header(lines)) {
            header = read_buoy_header(lines);
            last_count = 0;
            continue;
        }
        if (lines.get_words().front().starts_with('#')) continue;
        const UtcTime time = read_buoy_time(lines, header.time_columns);
        const auto words = std::span(lines.get_words()).subspan(header.time_columns);
        std::vector<double> frequencies = header.frequencies;
        BuoyRow row{nullptr, {}, !frequencies.empty(), false};
        // Real-time energy has one more column, the frequency that parts swell from wind sea.
        const std::size_t step = row.is_historical ? 1 : 2;
        for (std::size_t i = header.time_columns + words.size() % step;
             i < lines.get_words().size(); i += step) {
            row.values.push_back(read_buoy_value(lines, i));
            if (!row.is_historical) frequencies.push_back(lines.read_number(i + 1));
        }
        const bool is_truncated = lines.is_last_line() && words.size() < last_count;
        if (row.is_historical ? words.size() != frequencies.size()
                              : !lines.line_ends_with(')') || is_truncated) {
            throw lines.make_error(
                "the row is truncated or does not match the others. Download the file again.");
        }
        last_count = words.size();
        check_frequencies(frequencies, lines);
        // Historical directions are whole numbers, and energies have decimals.
        const auto has_point = [](std::string_view word) { return word.find('.') != word.npos; };
        row.looks_like_directions = row.is_historical
                                        ? words.size() > 8 && std::ranges::none_of(words, has_point)
                                        : words.size() % 2 == 0;
        row.frequencies = &*grids.insert(std::move(frequencies)).first;
        if (std::ranges::any_of(row.values, [](double value) { return value >= 0; })) {
            rows.insert_or_assign(time, std::move(row));
        }
    } while (lines.read_line());
}

}  // namespace ocean
