// A plain table, as a spreadsheet saves it: a row of column names that state their units, and then
// a row for each frequency or period.
#include <algorithm>
#include <map>
#include <set>

#include "measured_spectra/directions.hpp"
#include "measured_spectra/gaps.hpp"
#include "measured_spectra/table_header.hpp"

namespace ocean {
namespace {

class Table {
public:
    Table(std::string_view text, const std::filesystem::path& file)
        : lines_(text, file), header_(lines_) {}

    Record read() {
        while (lines_.read_line() && rows_.size() <= max_frequencies) {
            cells_ = split_cells(lines_.get_line(), header_.separator);
            const auto is_number = [](const std::string& cell) {
                return parse_cell_number(cell).has_value();
            };
            if (std::ranges::any_of(cells_, is_number) &&
                !trim(lines_.get_line()).starts_with("# "))
                read_row();
        }
        Record record;
        for (const auto& [hertz, row] : rows_) {
            record.frequencies.push_back(hertz);
            record.energy.push_back(row.energy);
            record.directions.push_back(row.weights);
        }
        check_frequencies(record.frequencies, lines_);
        interpolate_missing_bins(record);
        if (decimals_ > 0)
            record.rounding = header_.columns[density]->convert(0.5 * std::pow(10.0, -decimals_));
        if (!header_.columns[direction] && !unread_.empty()) {
            record.warnings.push_back(
                fmt::format("the table's column {} is not read, and sea.direction is used. If it "
                            "holds directions, name it direction_from_deg or direction_to_deg.",
                            quote(trim(header_.names[*unread_.begin()]))));
        }
        return record;
    }

private:
    using enum TableHeader::Role;

    struct Row {
        double energy;  ///< NaN where it is missing.
        std::vector<double> weights;
    };

    void read_row() {
        while (cells_.size() > header_.names.size() && trim(cells_.back()).empty())
            cells_.pop_back();
        if (cells_.size() > header_.names.size()) {
            throw lines_.make_error(
                "the row has more cells than there are names. Write decimals with a point.");
        }
        const double hertz = read_value(frequency, true).value_or(0);
        const double energy = read_value(density, true).value_or(NAN);
        const std::optional<double> travel = read_value(direction, false);
        const double width = read_value(spread, false).value_or(default_spread);
        if (energy < 0 || !(width >= 0 && width <= 90)) {
            throw lines_.make_error(
                "a density cannot be negative, and a spread is from 0 to 90 degrees.");
        }
        if (travel && std::abs(parse_cell_number(get_cell(direction)).value()) > 360) {
            throw lines_.make_error(
                "{} is no bearing. Leave the cell empty if the direction is not known.",
                quote(get_cell(direction)));
        }
        if (std::isinf(hertz) || (hertz >= 0 && hertz < min_frequency)) return;
        if (hertz < 0 || hertz > 100)
            throw lines_.make_error("a frequency is from 0 to 100 Hz, and this is {}.", hertz);

        const double measured_ratio =
            std::hypot(read_value(a1, false).value_or(NAN), read_value(b1, false).value_or(NAN));
        const double ratio = header_.columns[spread] || std::isnan(measured_ratio)
                                 ? spread_to_ratio(width)
                                 : measured_ratio;
        const Row row{energy <= min_energy ? 0 : energy,
                      travel ? compute_wrapped_normal(*travel, ratio) : std::vector<double>()};
        if (!rows_.try_emplace(hertz, row).second) {
            throw lines_.make_error(
                "this frequency has a row already. Keep one spectrum, with one row for each "
                "frequency.");
        }
        update_decimals(get_cell(density));
        for (std::size_t index = 0; index < cells_.size(); ++index) {
            const auto has_index = [&](const auto& column) {
                return column && column->index == index;
            };
            const double number = parse_cell_number(cells_[index]).value_or(0);
            // Most other columns, such as the widths of bands, stay far below a bearing.
            if (number > 30 && number <= 360 && std::ranges::none_of(header_.columns, has_index))
                unread_.insert(index);
        }
    }

    // Whole numbers, and those with an exponent, do not say that a 0 was rounded.
    void update_decimals(const std::string& text) {
        const std::size_t point = text.find_first_of(".,");
        if (point != std::string::npos && text.find_first_of("eE") == std::string::npos)
            decimals_ = std::max(decimals_, static_cast<int>(text.size() - point - 1));
    }

    void interpolate_missing_bins(Record& record) const {
        const auto is_missing = [](double energy) { return std::isnan(energy); };
        const auto missing = std::ranges::count_if(record.energy, is_missing);
        if (missing == 0) return;
        if (has_wide_gap(record.frequencies, record.energy)) {
            throw lines_.make_error(
                "too many densities are 999, which marks a missing one. Choose another record.");
        }
        record.energy = fill_gaps(record.frequencies, record.energy);
        record.warnings.push_back(format_missing_bins_warning(missing));
    }

    std::string get_cell(TableHeader::Role role) const {
        const std::size_t index = header_.columns.at(role)->index;
        return std::string(trim(index < cells_.size() ? cells_[index] : ""));
    }

    // Nothing if it is blank, or has a mark for a missing value.
    std::optional<double> read_value(TableHeader::Role role, bool is_required) const {
        const auto& column = header_.columns.at(role);
        if (!column) return std::nullopt;
        if (const auto number = parse_cell_number(get_cell(role))) {
            constexpr std::array missing_markers{999.0,  999.9,  999.99,  9999.0, -99.0,
                                                 -999.0, -999.9, -999.99, -9999.0};
            if (role != frequency && std::ranges::count(missing_markers, *number) > 0)
                return std::nullopt;
            return column->convert(*number);
        }
        constexpr std::array blanks{"", "nan", "n/a", "n.a", "#n/a", "na", "null", "-"};
        if (!is_required && std::ranges::count(blanks, to_lowercase(get_cell(role))) > 0)
            return std::nullopt;
        throw lines_.make_error("expected a number under {} and found {}.", quote(column->name),
                                quote(get_cell(role)));
    }

    LineReader lines_;
    TableHeader header_;
    std::vector<std::string> cells_;
    std::map<double, Row> rows_;
    int decimals_ = 0;
    std::set<std::size_t> unread_;
};

}  // namespace

Record read_table(std::string_view text, const RecordRequest& request) {
    return select_single_record(request, Table(text, request.file).read());
}

}  // namespace ocean
