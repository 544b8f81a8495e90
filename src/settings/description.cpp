#include "settings/description.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "settings/keys.hpp"

namespace ocean {
namespace {

struct Entry {
    std::string name;
    InvalidationScope scope;
    Json default_value;
    Json::json_pointer pointer{fmt::format("/{}", fmt::join(split(name, '.'), "/"))};
};

// Every key, and the derived entries of a description. A `model` entry is the version of the model
// that interprets the keys. It is stored only if the result differs from version 1's.
const std::vector<Entry>& get_entries() {
    static const std::vector<Entry> list = [] {
        std::vector<Entry> all;
        for (const auto& key : get_setting_keys()) {
            if (key.scope != InvalidationScope::alias)
                all.push_back({key.name, key.scope, key.field.write({})});
        }
        all.push_back({"sea.digest", InvalidationScope::every_map, ""});
        // Heroes are solved on the warped surface, so with heroes the variation does affect frames.
        all.push_back({"sea.hero_variation", InvalidationScope::every_map, 0.0});
        all.push_back({"sea.model", InvalidationScope::every_map, 1});
        for (const KeyArray& tables : get_key_arrays())
            all.push_back({tables.name, tables.scope, Json::array()});
        all.push_back({"foam.model", InvalidationScope::foam_maps, 1});
        all.push_back({"foam.cascade", InvalidationScope::foam_maps, 0});
        return all;
    }();
    return list;
}

bool affects_map(InvalidationScope scope, const Map* map) {
    if (scope == InvalidationScope::every_map || map == nullptr)
        return scope == InvalidationScope::every_map;
    return (scope == InvalidationScope::vector_maps && map->has_trait(Map::vector)) ||
           (scope == InvalidationScope::length_maps && map->has_trait(Map::length)) ||
           (scope == InvalidationScope::foam_maps && map->has_trait(Map::foam));
}

// Each entry from the description that `source` picks for it, if any, in the order of the table.
Json merge_entries(const std::function<const Json*(const Entry&)>& source) {
    Json result;
    for (const Entry& entry : get_entries()) {
        const Json* from = source(entry);
        if (from != nullptr && from->contains(entry.pointer))
            result[entry.pointer] = from->at(entry.pointer);
    }
    return result;
}

Json describe_tables(const Settings& settings, const KeyArray& tables) {
    Json list = Json::array();
    while (list.size() < tables.count(settings)) {
        Json& entry = list.emplace_back();
        for (const auto& key : tables.keys(list.size())) {
            if (key.scope == InvalidationScope::alias) continue;
            entry[key.name] =
                get_value(settings, fmt::format("{}.{}.{}", tables.name, list.size(), key.name));
        }
    }
    return list;
}

// As entries(), also for a key of a listed table.
std::optional<Entry> find_entry(const std::string& name) {
    const auto entry = std::ranges::find(get_entries(), name, &Entry::name);
    if (entry != get_entries().end()) return *entry;
    const std::optional<BoundKey> row = find_key(name);
    if (!row) return std::nullopt;
    Settings defaults;
    for (const KeyArray& list : get_key_arrays()) list.resize(defaults, list.max_count);
    return Entry{name, row->key.scope, row->key.field.write(defaults)};
}

std::optional<Difference> compare_values(const Json& stored, const Json& requested,
                                         const std::string& name, const Map* map) {
    if (stored == requested) return std::nullopt;
    const std::optional<Entry> entry = find_entry(name);
    if (entry && !affects_map(entry->scope, map)) return std::nullopt;
    const Json& actual = entry && stored.is_null() ? entry->default_value : stored;
    const Json& expected = entry && requested.is_null() ? entry->default_value : requested;
    if (actual == expected) return std::nullopt;

    const auto is_table = [](const Json& json) { return json.is_object() || json.is_null(); };
    if (!entry && is_table(actual) && is_table(expected)) {
        const auto get_member = [](const Json& json, const std::string& key) {
            return json.contains(key) ? json[key] : Json();
        };
        for (const Json* side : {&expected, &actual}) {
            for (const auto& item : side->items()) {
                const std::string inner = name + (name.empty() ? "" : ".") + item.key();
                if (auto d = compare_values(get_member(actual, item.key()),
                                            get_member(expected, item.key()), inner, map))
                    return d;
            }
        }
        return std::nullopt;
    }
    if (expected.is_array() && actual.is_array() && actual.size() == expected.size() &&
        find_key_array(name) != nullptr && expected.size() <= find_key_array(name)->max_count &&
        expected[0].is_object()) {
        for (std::size_t i = 0; i < expected.size(); ++i) {
            if (auto d =
                    compare_values(actual[i], expected[i], fmt::format("{}.{}", name, i + 1), map))
                return d;
        }
        return std::nullopt;
    }
    if (name.ends_with(".model")) {
        return Difference{name, fmt::format("the {} model of another release of ocean-bake",
                                            split(name, '.').front())};
    }
    const auto format_json = [](const Json& json) {
        return json.is_null() ? "unset" : serialize_json(json);
    };
    if (name == "sea.digest") return Difference{name, "other contents of sea.file"};
    if (name == "foam.cascade") return Difference{name, "its foam on another cascade"};
    if (name == "sea.hero_variation") {
        return Difference{name, fmt::format("heroes shaped for tile.variation = {}, not {}",
                                            format_json(actual), format_json(expected))};
    }
    return Difference{
        name, fmt::format("{} = {}, not {}", name, format_json(actual), format_json(expected))};
}

// TOML takes JSON's strings, numbers and lists. Only keyframes differ.
std::string format_toml(const Json& table) {
    std::string text;
    for (const auto& item : table.items()) {
        std::vector<std::string> keys;
        for (const auto& key : item.value().items())
            keys.push_back(key.key() + " = " + serialize_json(key.value()));
        if (item.value() == "auto") continue;
        text +=
            fmt::format("{} = {}\n", item.key(),
                        item.value().is_object() ? fmt::format("{{ {} }}", fmt::join(keys, ", "))
                                                 : serialize_json(item.value()));
    }
    return text;
}

}  // namespace

Json describe_settings(const Settings& settings, bool directions_are_measured) {
    Settings resolved = settings;
    resolved.spreading = get_spreading(settings);
    resolved.frames = get_frames(settings);
    Json json;
    for (const auto& key : get_setting_keys()) {
        if (key.scope == InvalidationScope::alias ||
            !is_used(key, settings, directions_are_measured))
            continue;
        const Entry entry = find_entry(key.name).value();
        const Json value = get_value(resolved, key.name);
        if (!key.field.omits_default || value != entry.default_value) json[entry.pointer] = value;
    }
    for (const KeyArray& list : get_key_arrays()) {
        // Format 1 has swells alone, even if there are none.
        if (list.name == "swell" || list.count(settings) > 0)
            json[list.name] = describe_tables(settings, list);
    }
    return json;
}

std::string format_preset(const Settings& settings, bool directions_are_measured) {
    Json description = describe_settings(settings, directions_are_measured);
    if (!settings.frames) description["time"].erase("frames");
    if (!settings.spreading) description["sea"].erase("spreading");
    if (description["sea"].contains("file"))
        description["sea"]["file"] = std::filesystem::absolute(*settings.file);
    if (settings.bed && *settings.bed != built_in_bed)
        description["shore"]["bed"] = std::filesystem::absolute(*settings.bed);
    std::string text = fmt::format("seed = {}\n", settings.seed);
    for (const auto& table : description.items()) {
        if (table.value().is_object())
            text += fmt::format("\n[{}]\n{}", table.key(), format_toml(table.value()));
        for (const Json& listed : table.value().is_array() ? table.value() : Json::array()) {
            text += fmt::format("\n[[{}]]\n{}", table.key(), format_toml(listed));
        }
    }
    return text;
}

Json filter_description(const Json& description, const Map& map) {
    return merge_entries(
        [&](const Entry& e) { return affects_map(e.scope, &map) ? &description : nullptr; });
}

Json merge_map_keys(const Json& description, const Json& header, const Map& map) {
    return merge_entries([&](const Entry& e) {
        return e.scope != InvalidationScope::every_map && affects_map(e.scope, &map) ? &header
                                                                                     : &description;
    });
}

std::optional<Difference> find_first_difference(const Json& actual, const Json& expected,
                                                const Map* map) {
    if (!actual.is_object()) return Difference{"", "settings that cannot be read"};
    return compare_values(actual, expected, "", map);
}

}  // namespace ocean
