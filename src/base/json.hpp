#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace ocean {

using Json = nlohmann::ordered_json;

/// An `indent` of -1 gives one line. Invalid UTF-8, which a file name may contain, is replaced.
inline std::string serialize_json(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Appends a member that `object` does not have yet. It skips ordered_json's linear search.
inline void append_member(Json& object, std::string name, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(std::move(name), std::move(value));
}

/// Returns a discarded value if `text` is not JSON. Values nested more than 16 deep are dropped,
/// since copying them could overflow the stack.
inline Json parse_json(std::string_view text) {
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
    return Json::parse(text, is_shallow, false);
}

}  // namespace ocean
