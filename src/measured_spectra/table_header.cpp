#include "measured_spectra/table_header.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <regex>

#include "base/angles.hpp"
#include "measured_spectra/record.hpp"

namespace ocean {
namespace {

using enum TableHeader::Role;

struct Unit {
    const char* pattern;  ///< Of a name as plain_name() gives it.
    double (*convert)(double);
};

struct ColumnKind {
    TableHeader::Role role;
    const char* pattern;
    std::vector<Unit> units;
    const char* examples;
};

// CDIP's Dmean and NDBC's MWD and alpha1 are the bearings that waves come from.
const std::vector<ColumnKind>& get_column_kinds() {
    const auto keep_value = [](double value) { return value; };
    static const std::vector<ColumnKind> kinds{
        {spread,
         "spread|dspr",
         {{"deg", keep_value}, {"rad", [](double r) { return r / to_radians(1); }}},
         "spread_deg"},
        {direction,
         R"(dir|from|bearing|heading|theta|azimuth|^(dmean|mwd|alpha ?1|dm|dp)\b)",
         {{"from.*deg|deg.*from|^(dmean|mwd|alpha ?1)( deg\\w*( ?t)?)?$",
           [](double b) { return flip_bearing(normalize_degrees(b)); }},
          {R"(\b(to|towards?)\b.*deg|deg.*\b(to|towards?)\b)", [](double b) { return 90 - b; }}},
         "direction_from_deg or direction_to_deg, as compass bearings"},
        {a1, "^a1$", {{"", keep_value}}, ""},
        {b1, "^b1$", {{"", keep_value}}, ""},
        {density,
         "dens|energy|spectr|varian|psd|^[se]\\b",
         {{"\\bm( ?2| m) (per )?hz( ?1)?$", keep_value},
          {"\\bcm ?2 (per )?hz( ?1)?$", [](double d) { return d / 1e4; }},
          {"\\bm ?2 ?(s (per )?rad|(per )?rad (per )?s)( ?1)?$",
           [](double d) { return d * two_pi; }}},
         "density_m2_per_hz or density_m2_s_per_rad"},
        {frequency,
         "freq|omega|^f\\b",
         {{"\\b(hz|hertz|1 s)$", keep_value},
          {"\\brad (per )?s( ?1)?$", [](double w) { return w / two_pi; }}},
         "frequency_hz or frequency_rad_per_s"},
        {frequency,
         "period|^t\\b",
         {{"\\b(s|secs?|seconds?)$", [](double t) { return 1 / t; }}},
         "period_s"},
    };
    return kinds;
}

// Words in lower case, one space apart: "Density (m²/Hz)" is "density m2 hz".
std::string normalize_name(std::string_view cell) {
    std::string name;
    char last = ' ';
    for (const char c : cell.substr(0, 200)) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isupper(byte) != 0 && std::islower(static_cast<unsigned char>(last)) != 0)
            name += ' ';
        // The last bytes of ² and °, in UTF-8 and in Windows' own encoding alike.
        if (byte != 0xC2)
            name += byte == 0xB2   ? "2"
                    : byte == 0xB0 ? " deg"
                                   : std::string(1, std::isalnum(byte) != 0 ? c : ' ');
        last = c;
    }
    name.erase(
        std::ranges::unique(name, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
        name.end());
    return to_lowercase(trim(name));
}

bool matches_pattern(const std::string& name, const char* pattern) {
    thread_local std::map<const char*, std::regex> compiled;
    return std::regex_search(name, compiled.try_emplace(pattern, pattern).first->second);
}

const ColumnKind* find_column_kind(const std::string& name) {
    const auto kind = std::ranges::find_if(
        get_column_kinds(), [normalized = normalize_name(name)](const ColumnKind& k) {
            return matches_pattern(normalized, k.pattern);
        });
    return kind == get_column_kinds().end() ? nullptr : &*kind;
}

bool has_numbers(const std::vector<std::string>& cells) {
    return std::ranges::any_of(
        cells, [](const std::string& cell) { return parse_cell_number(cell).has_value(); });
}

// NumPy starts the line with #. Between spaces, a unit in brackets belongs to the name before it.
std::vector<std::string> split_names(std::string_view line, char separator) {
    if (trim(line).starts_with("# ")) line = trim(line).substr(2);
    std::vector<std::string> names;
    for (const std::string& cell : split_cells(line, separator)) {
        if (separator == ' ' && !names.empty() &&
            (cell.starts_with('(') || cell.starts_with('['))) {
            names.back() += " " + cell;
        } else {
            names.push_back(cell);
        }
    }
    return names;
}

// Where spaces part the cells and some have no unit, each unit stands under the middle of its name.
void add_units(std::vector<std::string>& names, std::string_view name_line,
               std::string_view unit_line, char separator) {
    const auto find_centres = [](const std::vector<std::string>& cells, std::string_view line) {
        std::vector<double> centres;
        std::size_t end = 0;
        for (const std::string& cell : cells) {
            end = std::min(line.find(cell, end), line.size()) + cell.size();
            centres.push_back(static_cast<double>(end) - static_cast<double>(cell.size()) / 2);
        }
        return centres;
    };
    const std::vector<std::string> units = split_cells(unit_line, separator);
    const std::vector<double> above = find_centres(names, name_line);
    const std::vector<double> below = find_centres(units, unit_line);
    for (std::size_t i = 0; i < std::min(units.size(), names.size()); ++i) {
        const auto nearest = std::ranges::min_element(
            above, {}, [&](double centre) { return std::abs(centre - below[i]); });
        const bool is_aligned = separator == ' ' && units.size() != names.size();
        names[is_aligned ? nearest - above.begin() : i] += " " + units[i];
    }
}

struct Names {
    char separator;
    std::vector<std::string> names;
};

// Leaves `lines` on their last line. Titles and notes may come first.
std::optional<Names> find_names(LineReader& lines) {
    for (int line_count = 0; line_count < 50 && lines.read_line(); ++line_count) {
        for (const char separator : {'\t', ';', ',', '|', ' '}) {
            std::vector<std::string> names = split_names(lines.get_line(), separator);
            const auto has_role = [&](TableHeader::Role role) {
                return std::ranges::any_of(names | std::views::take(100),
                                           [&](const std::string& name) {
                                               const ColumnKind* kind = find_column_kind(name);
                                               return kind != nullptr && kind->role == role;
                                           });
            };
            if (!has_role(frequency) || !has_role(density)) continue;
            LineReader units = lines;
            if (!units.read_line()) return Names{separator, names};
            LineReader first_row = units;
            const bool has_units =
                !has_numbers(split_cells(units.get_line(), separator)) &&
                matches_pattern(normalize_name(units.get_line()), R"(\b(hz|s|sec|deg|rad)\b)") &&
                first_row.read_line();
            // A title can hold the same words, but no row of as many numbers follows it.
            const std::vector<std::string> row =
                split_cells((has_units ? first_row : units).get_line(), separator);
            if (separator == ' ' &&
                (row.size() != names.size() || !parse_number<double>(row.front())))
                continue;
            if (has_units) {
                // Then that line has the names, and this one is a title.
                if (std::ranges::count_if(split_names(units.get_line(), separator),
                                          find_column_kind) > 1)
                    continue;
                add_units(names, lines.get_line(), units.get_line(), separator);
                lines = units;
            }
            return Names{separator, names};
        }
    }
    return std::nullopt;
}

}  // namespace

TableHeader::TableHeader(LineReader& lines) {
    const std::optional<Names> found = find_names(lines);
    if (!found)
        throw lines.make_error("no row names the columns, as in frequency_hz,density_m2_per_hz.");
    separator = found->separator;
    names = found->names;
    std::array<const ColumnKind*, role_count> kinds{};
    for (std::size_t index = 0; index < std::min<std::size_t>(names.size(), 100); ++index) {
        const std::string name(trim(names[index]));
        const ColumnKind* kind = find_column_kind(name);
        if (kind == nullptr) continue;
        if (kinds.at(kind->role) == kind) {
            throw lines.make_error("the columns {} and {} are of one kind. Keep one.",
                                   quote(columns.at(kind->role)->name), quote(name));
        }
        // A period beside a frequency says the same.
        if (kinds.at(kind->role) != nullptr) continue;
        const auto unit = std::ranges::find_if(kind->units, [&](const Unit& u) {
            return matches_pattern(normalize_name(name), u.pattern);
        });
        if (unit == kind->units.end()) {
            throw lines.make_error("the column {} leaves its {} open. Name it {}.", quote(name),
                                   kind->role == direction ? "unit or its sense" : "unit",
                                   kind->examples);
        }
        kinds.at(kind->role) = kind;
        columns.at(kind->role) = Column{index, name, unit->convert};
    }
    if (columns[a1] && !columns[direction]) {
        throw lines.make_error(
            "the columns a1 and b1 hold directions, but makers differ on their axes. Add a column "
            "direction_from_deg, or delete them.");
    }
}

std::vector<std::string> split_cells(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    for (const char c : separator == ' ' ? trim(line) : line) {
        if (c == '"') {
            is_quoted = !is_quoted;
        } else if (c != separator || is_quoted) {
            cells.back() += c;
        } else if (c != ' ' || !cells.back().empty()) {
            cells.emplace_back();
        }
    }
    return cells;
}

// A comma is a decimal one: no value here is in thousands.
std::optional<double> parse_cell_number(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    std::erase_if(cell, [](char c) { return c == ' ' || c == '\xC2' || c == '\xA0'; });
    const auto number =
        parse_number<double>(trim(std::string_view(cell).substr(cell.starts_with('+') ? 1 : 0)));
    return number && std::abs(*number) < 1e12 ? number : std::nullopt;
}

bool is_table(std::string_view text) {
    LineReader lines(text, {});
    return find_names(lines).has_value();
}

}  // namespace ocean
