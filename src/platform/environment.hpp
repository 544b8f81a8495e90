// The process's environment variables.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace ocean {

/// Returns nothing if the variable is not set.
inline std::optional<std::string> get_environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr) return std::nullopt;
    return value;
}

/// Not thread-safe.
inline void set_environment_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
}

}  // namespace ocean
