// The value types of keys: how each is parsed, validated, documented and serialised.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "settings/settings.hpp"

namespace ocean::value {

template <class T>
struct ValueType {
    std::string allowed;                 ///< "a number from 0 to 0.5"
    std::function<T(const Json&)> read;  ///< Throws InputError with only the reason.
    std::function<Json(const T&)> write;
    Json schema = {};  ///< A JSON Schema for user interfaces, for numbers and choices.
};

ValueType<double> make_number_type(double low, double high, std::string_view unit = "");
ValueType<int> make_integer_type(int low, int high);
ValueType<std::int64_t> make_seed_type();
ValueType<bool> make_boolean_type();
ValueType<double> make_direction_type();
ValueType<double> make_bearing_type();
ValueType<std::vector<int>> make_resolutions_type();
/// One length in metres, or a descending list of up to `max_count`.
ValueType<std::vector<double>> make_lengths_type(double min_length, std::size_t max_count);
ValueType<Pair> make_position_type();
ValueType<Pair> make_range_type();
/// One value, or keyframes.
ValueType<Curve> make_curve_type(const ValueType<double>& element_type, bool is_direction);
ValueType<Track> make_track_type();
ValueType<std::vector<Pair>> make_gains_type();
ValueType<Ratio> make_frame_rate_type();
ValueType<Frames> make_frames_type();
ValueType<const Spectrum*> make_spectrum_type();
ValueType<std::vector<const Map*>> make_maps_type();
ValueType<std::filesystem::path> make_path_type();
ValueType<std::string> make_name_type();
ValueType<UtcTime> make_utc_time_type();
ValueType<WaterType> make_water_type();

/// The index of `value` in `names`. Case is ignored, and "_" and " " match "-".
std::size_t find_choice(const Json& value, const std::vector<std::string>& names);

/// `names` follow the order of the enumeration.
template <class Enum>
ValueType<Enum> make_choice_type(const std::vector<std::string>& names) {
    return {fmt::format("one of {}", fmt::join(names, ", ")),
            [names](const Json& value) { return static_cast<Enum>(find_choice(value, names)); },
            [names](Enum value) { return Json(names.at(static_cast<std::size_t>(value))); },
            {{"type", "string"}, {"enum", names}}};
}

}  // namespace ocean::value
