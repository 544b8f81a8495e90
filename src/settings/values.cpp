#include "settings/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/text.hpp"
#include "settings/keyframes.hpp"

namespace ocean::value {
namespace {

template <class T>
Json write_plain(const T& value) {
    return Json(value);
}

InputError make_value_error(std::string_view allowed) {
    return InputError("it must be {}", allowed);
}

InputError make_number_error(const std::string& allowed, const Json& value) {
    return make_value_error(allowed + (value.is_string() ? ", without quotes or a unit" : ""));
}

bool is_integer(const Json& value) {
    return value.is_number() && std::trunc(value.get<double>()) == value.get<double>();
}

// A list, a text with commas as on the command line, or a single value.
Json to_list(const Json& value) {
    if (value.is_array()) return value;
    if (!value.is_string()) return Json::array({value});
    Json items = Json::array();
    for (const std::string_view item : split(value.get_ref<const std::string&>(), ',')) {
        const auto number = parse_number<double>(trim(item));
        items.push_back(number ? Json(*number) : Json(trim(item)));
    }
    return items;
}

std::vector<std::string> list_map_names(const std::vector<const Map*>& maps) {
    std::vector<std::string> names;
    names.reserve(maps.size());
    for (const Map* map : maps) names.emplace_back(map->name);
    return names;
}

template <class T>
Json write_scalar_or_list(const std::vector<T>& values) {
    return values.size() == 1 ? Json(values.front()) : Json(values);
}

int read_resolution(const Json& value, const std::string& allowed) {
    if (!value.is_number() || std::isnan(value.get<double>()))
        throw make_number_error(allowed, value);
    const double clamped = std::clamp<double>(value.get<double>(), min_resolution, max_resolution);
    const unsigned below = std::bit_floor(static_cast<unsigned>(clamped));
    if (below == value.get<double>()) return static_cast<int>(below);
    if (below == clamped) throw InputError("it must be {}; the nearest is {}", allowed, below);
    throw InputError("it must be {}; the nearest are {} and {}", allowed, below, 2 * below);
}

}  // namespace

ValueType<double> make_number_type(double low, double high, std::string_view unit) {
    const auto allowed =
        fmt::format("a number from {} to {}{}{}", low, high, unit.empty() ? "" : " ", unit);
    const auto read = [=](const Json& value) {
        // Written so that NaN fails.
        if (value.is_number() && low <= value.get<double>() && value.get<double>() <= high) {
            return value.get<double>() + 0.0;
        }
        throw make_number_error(allowed, value);
    };
    return {allowed,
            read,
            write_plain<double>,
            {{"type", "number"}, {"minimum", low}, {"maximum", high}, {"unit", unit}}};
}

ValueType<int> make_integer_type(int low, int high) {
    const auto allowed = fmt::format("a whole number from {} to {}", low, high);
    const auto read = [=](const Json& value) {
        if (!is_integer(value) || value < low || value > high)
            throw make_number_error(allowed, value);
        return value.get<int>();
    };
    return {allowed,
            read,
            write_plain<int>,
            {{"type", "integer"}, {"minimum", low}, {"maximum", high}}};
}

ValueType<std::int64_t> make_seed_type() {
    const std::string allowed = "a whole number from -2^63 to 2^63 - 1";
    const auto read = [=](const Json& value) {
        const bool exact = is_integer(value) && std::abs(value.get<double>()) < 0x1p53;
        if (!value.is_number_integer() && !exact) throw make_number_error(allowed, value);
        return value.get<std::int64_t>();
    };
    return {allowed, read, write_plain<std::int64_t>, {{"type", "integer"}}};
}

ValueType<bool> make_boolean_type() {
    const auto read = [](const Json& value) {
        if (value.is_boolean()) return value.get<bool>();
        return find_choice(value, {"false", "true"}) == 1;
    };
    return {"true or false", read, write_plain<bool>};
}

ValueType<double> make_direction_type() {
    ValueType<double> type = make_number_type(-360, 360, "degrees");
    type.read = [read = type.read](const Json& value) {
        const double degrees = read(value);
        return std::fmod(degrees < 0 ? degrees + 360 : degrees, 360);
    };
    return type;
}

ValueType<double> make_bearing_type() {
    ValueType<double> type = make_direction_type();
    type.read = [read = type.read](const Json& value) { return flip_bearing(read(value)); };
    type.write = [](double degrees) { return Json(flip_bearing(degrees)); };
    return type;
}

ValueType<std::vector<int>> make_resolutions_type() {
    const auto allowed =
        fmt::format("a power of two from {} to {}, or a list with one for each cascade",
                    min_resolution, max_resolution);
    const auto read = [=](const Json& value) {
        std::vector<int> values;
        for (const Json& item : to_list(value)) values.push_back(read_resolution(item, allowed));
        if (values.empty()) throw make_value_error(allowed);
        return values;
    };
    const auto write = [](const std::vector<int>& values) {
        const bool are_equal = std::ranges::count(values, values.front()) == std::ssize(values);
        return are_equal ? Json(values.front()) : Json(values);
    };
    return {allowed, read, write};
}

ValueType<std::vector<double>> make_lengths_type(double min_length, std::size_t max_count) {
    const ValueType<double> size = make_number_type(min_length, max_tile_size, "m");
    const auto allowed =
        fmt::format("{}, or a list of up to {}, largest first", size.allowed, max_count);
    const auto read = [=](const Json& value) {
        // "12,5" could be one size with a decimal comma, so a list needs its brackets.
        if (value.is_string())
            throw make_value_error(allowed + ", in brackets as in [1200, 97, 8.3]");
        std::vector<double> sizes;
        for (const Json& item : to_list(value)) sizes.push_back(size.read(item));
        if (sizes.empty() || sizes.size() > max_count ||
            std::ranges::adjacent_find(sizes, std::less_equal()) != sizes.end()) {
            throw make_value_error(allowed);
        }
        return sizes;
    };
    return {allowed, read, write_scalar_or_list<double>};
}

ValueType<Pair> make_position_type() {
    const ValueType<double> metres = make_number_type(-max_position, max_position, "m");
    const auto allowed = fmt::format("[U, V], each {}", metres.allowed);
    const auto read = [=](const Json& value) {
        const Json items = to_list(value);
        if (items.size() != 2) throw make_value_error(allowed);
        return Pair{metres.read(items[0]), metres.read(items[1])};
    };
    return {allowed, read, write_plain<Pair>};
}

ValueType<Pair> make_range_type() {
    ValueType<Pair> type = make_position_type();
    type.allowed = "[low, high] in metres";
    type.read = [read = type.read, allowed = type.allowed](const Json& value) {
        if (to_list(value).size() != 2 || read(value)[0] >= read(value)[1])
            throw make_value_error(allowed);
        return read(value);
    };
    return type;
}

ValueType<Curve> make_curve_type(const ValueType<double>& element_type, bool is_direction) {
    const auto read = [=](const Json& value) {
        return value.is_object()
                   ? read_keyframes(value, is_direction, element_type.read, max_path_keys)
                   : Curve::make_constant(element_type.read(value));
    };
    const auto write = [=](const Curve& curve) {
        return curve.get_keyframes().size() > 1 ? write_keyframes(curve, is_direction)
                                                : Json(curve.evaluate(0));
    };
    return {element_type.allowed + ", or keyframes", read, write};
}

ValueType<Track> make_track_type() {
    const std::string allowed =
        "frames with their [U, V] in metres, as in { 1 = [0, 0], 240 = [70, 0] }";
    const auto read = [=, index_type = make_position_type()](const Json& value) {
        if (!value.is_object() && !value.is_array()) throw make_value_error(allowed);
        const auto read_axis = [&](int axis) {
            const auto read_component = [&](const Json& pair) {
                return index_type.read(pair)[axis];
            };
            if (value.is_array()) return Curve::make_constant(read_component(value));
            return Curve(
                read_keyframes(value, false, read_component, max_path_keys).get_keyframes(), true);
        };
        return Track{read_axis(0), read_axis(1)};
    };
    const auto write = [](const Track& track) {
        Json table = Json::object();
        for (std::size_t i = 0; i < track[0].get_keyframes().size(); ++i) {
            const auto [frame, u] = track[0].get_keyframes()[i];
            append_member(table, std::to_string(frame), {u, track[1].get_keyframes()[i].value});
        }
        return table;
    };
    return {allowed, read, write};
}

ValueType<std::vector<Pair>> make_gains_type() {
    const auto allowed = fmt::format(
        "up to {} pairs of a wavelength and a factor from 0 to 100, as in [[2, 0.5], [40, 1]]",
        max_gains);
    const auto read = [=](const Json& value) {
        if (!value.is_array() || value.empty() || value.size() > max_gains)
            throw make_value_error(allowed);
        std::vector<Pair> pairs;
        for (const Json& pair : value) {
            if (!pair.is_array() || pair.size() != 2) throw make_value_error(allowed);
            pairs.push_back({make_number_type(0.001, 1e6, "m").read(pair[0]),
                             make_number_type(0, 100).read(pair[1])});
        }
        std::ranges::sort(pairs);
        if (std::ranges::adjacent_find(pairs, {}, [](Pair p) { return p[0]; }) != pairs.end()) {
            throw InputError("it gives one wavelength twice");
        }
        return pairs;
    };
    return {allowed, read, write_plain<std::vector<Pair>>};
}

ValueType<Ratio> make_frame_rate_type() {
    const std::string allowed = "a number from 0.001 to 100000, or a ratio such as \"24000/1001\"";
    const auto read = [=](const Json& value) {
        const std::string text =
            value.is_string() ? value.get<std::string>() : serialize_json(value);
        const auto parts = split(text, '/');
        const double dividend = parse_number<double>(trim(parts.front())).value_or(0);
        const double divisor =
            parts.size() == 2 ? parse_number<int>(trim(parts[1])).value_or(0) : 1;
        const bool in_range =
            divisor > 0 && dividend / divisor >= 0.001 && dividend / divisor <= 1e5;
        if (parts.size() > 2 || !in_range) {
            throw make_value_error(allowed);
        }
        // Decimals become a ratio with as many digits as an EXR header can hold.
        constexpr double largest = std::numeric_limits<int>::max();
        double scale = 1;
        while (std::max(dividend, divisor) * scale * 10 < largest) scale *= 10;
        if (dividend > largest) throw make_value_error(allowed);
        const auto numerator = static_cast<int>(std::lround(dividend * scale));
        const auto denominator = static_cast<int>(divisor * scale);
        const int common = std::gcd(numerator, denominator);
        return Ratio{numerator / common, denominator / common};
    };
    const auto write = [](Ratio fps) {
        if (fps.denominator == 1) return Json(fps.numerator);
        return Json(fmt::format("{}/{}", fps.numerator, fps.denominator));
    };
    return {allowed, read, write};
}

ValueType<Frames> make_frames_type() {
    const auto read = [](const Json& value) {
        return parse_frames(value.is_string() ? value.get<std::string>() : serialize_json(value));
    };
    return {R"(a range such as "1-240", "1-240x2" or "1,5,10-20")", read, format_frames};
}

ValueType<const Spectrum*> make_spectrum_type() {
    std::vector<std::string> names;
    for (const Spectrum& row : get_all_spectra()) names.emplace_back(row.name);
    const ValueType<std::size_t> index_type = make_choice_type<std::size_t>(names);
    return {index_type.allowed,
            [=](const Json& value) { return &get_all_spectra()[index_type.read(value)]; },
            [](const Spectrum* row) { return Json(row->name); }, index_type.schema};
}

ValueType<std::vector<const Map*>> make_maps_type() {
    std::vector<const Map*> known;
    for (const Map& map : get_all_maps()) known.push_back(&map);
    const auto allowed = fmt::format("a list of {}", fmt::join(list_map_names(known), ", "));
    const auto read = [=](const Json& value) {
        std::vector<const Map*> chosen;
        for (const Json& item : to_list(value)) {
            chosen.push_back(known[find_choice(item, list_map_names(known))]);
        }
        if (chosen.empty()) throw make_value_error(allowed);
        std::ranges::sort(chosen);
        chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
        return chosen;
    };
    return {allowed, read, list_map_names};
}

ValueType<std::filesystem::path> make_path_type() {
    const std::string allowed = "a path, relative to the preset";
    const auto read = [=](const Json& value) {
        if (!value.is_string() || value.get<std::string>().empty()) throw make_value_error(allowed);
        return std::filesystem::path(value.get<std::string>());
    };
    // Directories differ between machines, and the baked files must not.
    return {allowed, read,
            [](const std::filesystem::path& file) { return Json(file.filename().string()); }};
}

ValueType<std::string> make_name_type() {
    const std::string allowed = "a name";
    const auto read = [=](const Json& value) {
        if (!value.is_string() || value.get<std::string>().empty()) throw make_value_error(allowed);
        return value.get<std::string>();
    };
    return {allowed, read, write_plain<std::string>};
}

ValueType<UtcTime> make_utc_time_type() {
    const std::string allowed = "a UTC time, year first, such as \"2020-06-08 03:50\"";
    const auto read = [=](const Json& value) {
        const auto time = value.is_string() ? parse_utc(value.get<std::string>()) : std::nullopt;
        if (!time) throw make_value_error(allowed);
        return *time;
    };
    return {allowed, read, format_utc};
}

ValueType<WaterType> make_water_type() {
    std::vector<std::string> names;
    for (const WaterType& type : get_water_types()) names.emplace_back(type.name);
    const ValueType<std::size_t> index_type = make_choice_type<std::size_t>(names);
    const std::string allowed =
        index_type.allowed + ", or a linear colour such as [0.002, 0.02, 0.03]";
    const auto read = [=](const Json& value) {
        const Json items = to_list(value);
        if (value.is_string() && items.size() == 1)
            return get_water_types()[index_type.read(value)];
        if (items.size() != 3) throw make_value_error(allowed);
        WaterType custom{"", {}, 15};
        for (int i = 0; i < 3; ++i) custom.colour[i] = make_number_type(0, 1).read(items[i]);
        return custom;
    };
    return {allowed, read, [](const WaterType& type) {
                return type.name.empty() ? Json(type.colour) : Json(type.name);
            }};
}

std::size_t find_choice(const Json& value, const std::vector<std::string>& names) {
    const std::string allowed = fmt::format("one of {}", fmt::join(names, ", "));
    if (!value.is_string()) throw make_value_error(allowed);
    std::string word = to_lowercase(trim(value.get<std::string>()));
    std::ranges::replace_if(word, [](char c) { return c == '_' || c == ' '; }, '-');
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) {
        throw InputError("it must be {}{}", allowed,
                         format_suggestion(find_closest_match(word, names)));
    }
    return found - names.begin();
}

}  // namespace ocean::value
