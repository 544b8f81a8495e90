#include "settings/utc_time.hpp"

#include <fmt/chrono.h>

#include <ctime>

#include "base/text.hpp"

namespace ocean {
namespace {

// Minutes ahead of UTC.
std::optional<long> parse_zone(const char* text) {
    const std::string zone(trim(text));
    if (zone.empty() || zone == "z" || zone == "utc" || zone == "gmt") return 0;
    std::tm parts{};
    const char* rest = strptime(zone.c_str(), "%z", &parts);
    if (rest == nullptr || *rest != '\0') return std::nullopt;
    return parts.tm_gmtoff / 60;
}

}  // namespace

std::optional<UtcTime> make_utc(int year, int month, int day, int hour, int minute, int second) {
    namespace chrono = std::chrono;
    const auto is_in_range = [](int value, int low, int high) {
        return low <= value && value <= high;
    };
    if (!is_in_range(year, 1800, 9999) || !is_in_range(month, 1, 12) || !is_in_range(day, 1, 31) ||
        !is_in_range(hour, 0, 23) || !is_in_range(minute, 0, 59) || !is_in_range(second, 0, 59)) {
        return std::nullopt;
    }
    const auto date = chrono::year(year) / month / day;
    if (!date.ok()) return std::nullopt;
    return chrono::sys_days(date) + chrono::seconds(hour * 3600 + minute * 60 + second);
}

std::optional<UtcTime> parse_utc(std::string_view text) {
    const std::string input = to_lowercase(trim(text));
    for (const char* date : {"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y %m %d"}) {
        for (const char* clock :
             {"t%H:%M:%S", "t%H:%M", " %H:%M:%S", " %H:%M", " %H %M", ".%H%M%S", "t%H%M%S", ""}) {
            std::tm t{};
            const char* rest = strptime(input.c_str(), (std::string(date) + clock).c_str(), &t);
            const auto zone = rest == nullptr ? std::nullopt : parse_zone(rest);
            if (!zone) continue;
            const auto time =
                make_utc(t.tm_year + 1900, t.tm_mon + 1, t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec);
            if (time) return *time - std::chrono::minutes(*zone);
        }
    }
    return std::nullopt;
}

std::string format_utc(UtcTime time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(time.time_since_epoch().count()));
}

}  // namespace ocean
