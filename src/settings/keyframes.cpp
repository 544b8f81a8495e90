#include "settings/keyframes.hpp"

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {

Curve read_keyframes(const Json& table, bool is_direction,
                     const std::function<double(const Json&)>& read, std::size_t max_count) {
    if (table.empty() || table.size() > max_count) {
        throw InputError(
            "keyframes are from 1 to {} frames with their values, as in {{ 1 = 3, 480 = 14 }}",
            max_count);
    }
    std::map<int, double> values;
    for (const auto& item : table.items()) {
        const Json& value = item.value();
        const auto frame = parse_number<int>(trim(item.key()));
        // TOML reads 1.5 = 3 as a table within a table.
        if (!frame || std::abs(1.0 * *frame) > max_frame_number || value.is_object()) {
            const bool is_dotted = value.is_object() && !value.empty();
            throw InputError(
                "{} is no frame. A frame is a whole number, as in {{ 1 = 3, 480 = 14 }}",
                quote(item.key() + (is_dotted ? "." + value.begin().key() : "")));
        }
        try {
            if (!value.is_number() && !value.is_array()) throw InputError("it must be a number");
            if (!values.emplace(*frame, read(value)).second) throw InputError("it has two values");
        } catch (const InputError& reason) {
            throw InputError("at frame {} {}", *frame, reason.what());
        }
    }
    std::vector<Curve::Keyframe> keys;
    for (auto [frame, value] : values) {
        if (is_direction && !keys.empty()) {
            value -= 360 * std::nearbyint((value - keys.back().value) / 360);
        }
        keys.push_back({frame, value});
    }
    return Curve(keys);
}

Json write_keyframes(const Curve& curve, bool is_direction) {
    Json table = Json::object();
    for (const auto& [frame, value] : curve.get_keyframes()) {
        // Unwrapping loses the last bits, and a stored sea must read back as itself.
        append_member(table, std::to_string(frame),
                      is_direction ? std::round(normalize_degrees(value) * 1e9) / 1e9 : value);
    }
    return table;
}

}  // namespace ocean
