// The table of keys, from which parsing, --set, validation, help and metadata all follow.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "settings/settings.hpp"

namespace ocean {

/// The maps that a key can affect, and therefore the headers that record it.
enum class InvalidationScope {
    every_map,
    vector_maps,
    length_maps,
    foam_maps,
    no_map,  ///< Affects no cascade's frames, or names an input file. Stored in the manifest only.
    alias,   ///< An alternative form of the preceding key. Never stored.
};

template <class Owner>
struct Key {
    struct Field {
        std::string allowed;
        std::function<void(Owner&, const Json&)> read;  ///< Takes "auto" for the default.
        std::function<Json(const Owner&)> write;        ///< Gives "auto" for an empty optional.
        Json schema = {};
        bool is_animatable = false;  ///< The key accepts keyframes.
        /// The key is stored only if it is not at its default, as format 1 lacks it.
        bool omits_default = false;
        /// The value stores its own keyframes, which do not make the sea animated.
        bool has_own_keyframes = false;
    };

    std::string name;
    Field field;
    std::string help;
    /// Whether the key has an effect, given the other settings.
    bool (*is_active)(const Settings&) = [](const Settings&) { return true; };
    InvalidationScope scope = InvalidationScope::every_map;
};

const std::vector<Key<Settings>>& get_setting_keys();

/// Tables that a preset can repeat, such as [[swell]].
struct KeyArray {
    std::string name;
    std::size_t max_count;
    std::string example;  ///< Of a key and its value.
    InvalidationScope scope;
    std::function<std::size_t(const Settings&)> count;
    std::function<void(Settings&, std::size_t count)> resize;
    std::function<void(Settings&, std::size_t number)> reset;
    /// The keys of the table with this number, from 1. Their fields throw if there is no such
    /// table.
    std::function<std::vector<Key<Settings>>(std::size_t number)> keys;
};
const std::vector<KeyArray>& get_key_arrays();
/// Null if there is none.
const KeyArray* find_key_array(std::string_view name);

/// A row of any of the tables, for a name such as "sea.height" or "swell.2.period".
struct BoundKey {
    Key<Settings> key;  ///< Its field throws if there is no such table.
    std::string name;   ///< The canonical name, if the key is an alias.
};
std::optional<BoundKey> find_key(std::string_view name);

bool is_auto(const Json& value);

/// If `directions_are_measured` is true, the direction and spreading keys are unused.
bool is_used(const Key<Settings>& key, const Settings& settings, bool directions_are_measured);

/// `value` may be a table of keyframes. Throws InputError with only the reason.
void set_value(Settings& settings, std::string_view key, const Json& value);

/// The value of one key as a preset would give it.
Json get_value(const Settings& settings, std::string_view key);

/// The settings with every animated key replaced by its value at `frame`.
Settings evaluate_settings(Settings settings, double frame);

}  // namespace ocean
