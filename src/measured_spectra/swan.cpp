// The standard text format of the wave model SWAN: a header of keyword sections, then a spectrum
// for each time and location. A 2D one is ZERO, NODATA, or FACTOR and a table of whole numbers with
// a row for each frequency. A 1D one is NODATA, or LOCATION and rows of density, direction and
// spread.
#include <algorithm>
#include <array>

#include "base/angles.hpp"
#include "base/text.hpp"
#include "measured_spectra/directions.hpp"
#include "measured_spectra/line_reader.hpp"

namespace ocean {
namespace {

class SwanFile {
public:
    SwanFile(std::string_view text, const std::filesystem::path& file) : lines_(text, file) {
        require_line("the word SWAN");
        require_line("the locations");
        has_times_ = keyword_ == "time";
        if (has_times_) {
            require_line("the time coding option");
            if (lines_.read_number(0) != 1) {
                throw lines_.make_error("only time coding option 1 (20161011.000000) can be read.");
            }
            require_line("the locations");
        }
        if (keyword_ != "afreq" && keyword_ != "rfreq") {
            expect_keyword("locations", "lonlat");
            locations_ = read_count();
            for (int remaining = locations_; remaining > 0; --remaining) require_line("a location");
            require_line("the frequencies");
        }
        expect_keyword("afreq", "rfreq");
        frequencies_ = read_list("a frequency");
        check_frequencies(frequencies_, lines_, true);
        if (!require_line("the directions").starts_with("quant")) read_directions();
        read_quantities();
    }

    Record read(const RecordRequest& request) {
        RecordSelector selector(request, locations_, has_times_);
        require_line("a spectrum");
        do {
            const std::optional<UtcTime> time =
                has_times_ ? std::optional(read_time()) : std::nullopt;
            // A drifting buoy's file lists a location for each time, and has one spectrum at each.
            for (int location = 1; location <= locations_ && !is_at_end_ && !is_at_time();
                 ++location) {
                if (read_spectrum())
                    selector.add_candidate(location, time, [&] { return make_record(); });
                is_at_end_ = !read_keyword();
            }
        } while (has_times_ && !is_at_end_);
        return selector.get_selected();
    }

private:
    struct Quantity {
        std::string name;
        double missing;
    };

    // Moves past comments to the next line. False at the end.
    bool read_keyword() {
        while (lines_.read_line()) {
            keyword_ = to_lowercase(lines_.get_words().front());
            if (!keyword_.starts_with('$')) return true;
        }
        return false;
    }

    const std::string& require_line(std::string_view what) {
        if (!read_keyword()) throw lines_.make_truncation_error(what);
        return keyword_;
    }

    void expect_keyword(std::string_view one, std::string_view other) const {
        if (keyword_ == one || keyword_ == other) return;
        throw lines_.make_error("expected the keyword {} or {} of a SWAN spectrum, and found {}.",
                                one, other, quote(lines_.get_words().front()));
    }

    double read_number_or_nan(std::size_t word) const {
        const bool is_nan = word < lines_.get_words().size() &&
                            lines_.get_words()[word].size() == 3 &&
                            to_lowercase(lines_.get_words()[word]) == "nan";
        return is_nan ? NAN : lines_.read_number(word);
    }

    int read_count() {
        require_line("a count");
        return lines_.read_integer(0, 1, 1'000'000);
    }

    std::vector<double> read_list(std::string_view what) {
        std::vector<double> values;
        for (int remaining = read_count(); remaining > 0; --remaining) {
            require_line(what);
            values.push_back(lines_.read_number(0));
        }
        return values;
    }

    static double to_travel_direction(double degrees, bool is_nautical) {
        return is_nautical ? flip_bearing(normalize_degrees(degrees)) : normalize_degrees(degrees);
    }

    void read_directions() {
        expect_keyword("ndir", "cdir");
        const bool is_nautical = keyword_ == "ndir";
        std::vector<double> listed = read_list("a direction");
        for (double& degrees : listed) degrees = to_travel_direction(degrees, is_nautical);
        if (!grid_.emplace(listed).is_valid())
            throw lines_.make_error("a 2D spectrum needs 2 to 1440 directions.");
        require_line("the quantity");
    }

    void read_quantities() {
        expect_keyword("quant", "quantity");
        require_line("the number of quantities");
        for (int remaining = lines_.read_integer(0, 1, grid_ ? 1 : 3); remaining > 0; --remaining) {
            const std::string name = require_line("a quantity's name");
            if (quantities_.empty() && name != "acdens") expect_keyword("vadens", "endens");
            if (quantities_.size() == 1) expect_keyword("ndir", "cdir");
            const std::string unit = require_line("the unit");
            if (quantities_.empty()) {
                constexpr double density_times_gravity = 1025 * 9.81;
                unit_ = name == "endens" ? 1 / density_times_gravity : 1;
                if (grid_ && unit.ends_with("rad")) unit_ *= to_radians(1);
            }
            require_line("the exception value");
            quantities_.push_back({name, read_number_or_nan(0)});
        }
    }

    bool is_at_time() const { return has_times_ && keyword_.size() == 15 && keyword_[8] == '.'; }

    UtcTime read_time() {
        const auto time = is_at_time() ? parse_utc(keyword_) : std::nullopt;
        if (!time)
            throw lines_.make_error("expected a time such as 20161011.000000, and found {}.",
                                    quote(keyword_));
        require_line("a spectrum");
        return *time;
    }

    // Fills table_, with NaN for what is missing of directions and spreads. False for a location
    // without waves or without data.
    bool read_spectrum() {
        if (keyword_ == "zero" || keyword_ == "nodata") return false;
        double factor = unit_;
        if (grid_) {
            expect_keyword("factor", "nodata");
            require_line("the factor");
            factor *= read_number_or_nan(0);
            rounding_ = std::isnan(factor) ? 0 : std::abs(factor) * 360 / 2;
        }
        if (grid_ || keyword_ == "location") require_line("the spectrum");
        const std::size_t columns = grid_ ? grid_->count_columns() : quantities_.size();
        bool has_waves = false;
        for (table_.clear();; require_line("the rest of the spectrum")) {
            lines_.split_at_signs();
            for (std::size_t word = 0; word < (grid_ ? lines_.get_words().size() : columns);
                 ++word) {
                const std::size_t quantity = grid_ ? 0 : word;
                double value = read_number_or_nan(word);
                if (value == quantities_[quantity].missing) value = NAN;
                if (quantity == 0) value = std::isnan(value * factor) ? 0 : value * factor;
                has_waves |= quantity == 0 && value > 0;
                table_.push_back(value);
            }
            if (table_.size() == frequencies_.size() * columns) return has_waves;
            if (table_.size() > frequencies_.size() * columns) {
                throw lines_.make_error("the table has more values than the header says.");
            }
        }
    }

    // A spread is in degrees, or is the power of a cosine.
    double convert_spread(double spread) const {
        if (!(spread > 0)) return spread_to_ratio(default_spread);
        if (quantities_[2].name != "dsprp" && quantities_[2].name != "power")
            return spread_to_ratio(spread);
        return std::exp(2 * std::lgamma(spread / 2 + 1) - std::lgamma(spread / 2 + 0.5) -
                        std::lgamma(spread / 2 + 1.5));
    }

    Record make_record() const {
        Record record;
        record.rounding = rounding_;
        const std::size_t columns = table_.size() / frequencies_.size();
        for (std::size_t i = 0; i < frequencies_.size(); ++i) {
            const std::span row = std::span(table_).subspan(i * columns, columns);
            if (frequencies_[i] == 0) continue;
            if (grid_) {
                grid_->add_row(record, frequencies_[i], row);
            } else {
                record.frequencies.push_back(frequencies_[i]);
                record.energy.push_back(row[0] > min_energy ? row[0] : 0);
                record.directions.emplace_back();
                if (columns > 1 && !std::isnan(row[1])) {
                    record.directions.back() = compute_wrapped_normal(
                        to_travel_direction(row[1], quantities_[1].name == "ndir"),
                        convert_spread(columns > 2 ? row[2] : NAN));
                }
            }
            // Action is energy over angular frequency.
            if (quantities_[0].name == "acdens") record.energy.back() *= two_pi * frequencies_[i];
        }
        return record;
    }

    LineReader lines_;
    std::string keyword_;  ///< The line's first word, in lower case.
    bool is_at_end_ = false;
    bool has_times_ = false;
    int locations_ = 1;
    std::vector<double> frequencies_;
    std::optional<DirectionGrid> grid_;
    std::vector<Quantity> quantities_;
    double unit_ = 1;
    double rounding_ = 0;
    std::vector<double> table_;
};

}  // namespace

bool is_swan(std::string_view text) {
    LineReader lines(text, {});
    if (!lines.read_line() || to_lowercase(lines.get_words().front()) != "swan") return false;
    if (lines.get_words().size() > 1 && parse_number<int>(lines.get_words()[1])) return true;
    // Some writers leave junk for the version, and a table's title may start with the word too.
    while (lines.read_line() && lines.get_words().front().starts_with('$')) continue;
    constexpr std::array keywords{"time", "locations", "lonlat", "afreq", "rfreq"};
    return !lines.get_words().empty() &&
           std::ranges::count(keywords, to_lowercase(lines.get_words().front())) > 0;
}

Record read_swan(std::string_view text, const RecordRequest& request) {
    return SwanFile(text, request.file).read(request);
}

}  // namespace ocean
