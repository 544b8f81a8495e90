// Times of measured records.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace ocean {

using UtcTime = std::chrono::sys_seconds;

/// Nothing if there is no such date or time of day.
std::optional<UtcTime> make_utc(int year, int month, int day, int hour, int minute, int second = 0);

/// Reads a time that starts with its year: "2020-06-08T03:50:00Z", "2020/6/8 3:50 UTC",
/// "2020 06 08 03 50", "20200608.035000", "2020-06-08 05:50+02:00".
std::optional<UtcTime> parse_utc(std::string_view text);

/// "2020-06-08T03:50:00Z".
std::string format_utc(UtcTime time);

}  // namespace ocean
