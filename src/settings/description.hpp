// A description is the settings as JSON, in a preset's layout. Headers and manifests store it, and
// bakes are compared by it. An absent key has its default value.
#pragma once

#include <optional>
#include <string>

#include "base/json.hpp"
#include "settings/settings.hpp"

namespace ocean {

/// Describes the keys that have an effect.
Json describe_settings(const Settings& settings, bool directions_are_measured = false);

/// A preset file that gives these settings.
std::string format_preset(const Settings& settings, bool directions_are_measured);

/// The keys of `description` that can affect the frames of `map`.
Json filter_description(const Json& description, const Map& map);

/// `description`, with the keys that are specific to `map` replaced by those of `header`.
Json merge_map_keys(const Json& description, const Json& header, const Map& map);

struct Difference {
    std::string key;
    std::string description;  ///< "seed = 1, not 2".
};

/// The first key that differs and can affect `map`. If `map` is null, only keys that affect every
/// map are compared.
std::optional<Difference> find_first_difference(const Json& actual, const Json& expected,
                                                const Map* map);

}  // namespace ocean
