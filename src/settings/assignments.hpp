// Parses presets and flags into one list of key assignments, each with its origin.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace ocean {

struct Assignment {
    std::string key;  ///< Dotted and in lower case: "sea.wind_speed", "swell.2.height".
    Json value;
    std::string origin;               ///< "sea.toml:7" or "--set".
    std::filesystem::path directory;  ///< The base of a relative path in the value.
};

/// A preset's assignments, in the order of its lines. Throws InputError if it is not TOML.
std::vector<Assignment> parse_preset(std::string text, const std::filesystem::path& name);

/// As parse_preset(), for a manifest's settings. Entries that are not keys, such as a digest, are
/// skipped.
std::vector<Assignment> parse_stored_settings(const Json& settings,
                                              const std::filesystem::path& name);

/// Parses a command-line value as TOML if possible, and otherwise as a string.
Assignment parse_flag(std::string_view flag, std::string_view key, std::string_view text);

/// As parse_flag(), for "KEY=VALUE".
Assignment parse_set_flag(std::string_view text);

/// Formats a value for a message.
std::string format_value(const Json& value);

}  // namespace ocean
