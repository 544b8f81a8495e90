// Curves as presets write them: { 1 = 3, 480 = 14 }.
#pragma once

#include <functional>

#include "base/json.hpp"
#include "settings/settings.hpp"

namespace ocean {

/// `read` validates one value. If `is_direction` is true, values are degrees and are unwrapped to
/// turn by the smaller angle. Throws InputError with only the reason, for the caller to prefix.
Curve read_keyframes(const Json& table, bool is_direction,
                     const std::function<double(const Json&)>& read,
                     std::size_t max_count = max_keyframes);

Json write_keyframes(const Curve& curve, bool is_direction);

}  // namespace ocean
