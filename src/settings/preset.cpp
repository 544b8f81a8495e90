#include "settings/preset.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/error.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "settings/keys.hpp"

namespace ocean {
namespace {

constexpr std::size_t max_preset_bytes = 30'000'000;

std::string_view get_leaf_name(std::string_view key) {
    return key.substr(key.rfind('.') + 1);
}

InputError make_unknown_key_error(const Assignment& assignment,
                                  const std::vector<std::string>& names) {
    // Table names and leaf names are matched separately: a correct leaf in the wrong table is the
    // most common mistake, and a correct table must not make its keys look similar.
    std::vector<std::string> leaves;
    std::vector<std::string> tables;
    for (const std::string& name : names) {
        leaves.emplace_back(get_leaf_name(name));
        tables.emplace_back(split(name, '.').front());
    }
    std::optional<std::string> best =
        find_closest_match(split(assignment.key, '.').front(), tables);
    if (!assignment.value.is_object() || assignment.key.find('.') != std::string::npos) {
        const auto leaf = find_closest_match(get_leaf_name(assignment.key), leaves);
        const auto table = std::exchange(best, std::nullopt);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (leaves[i] == leaf && (!best || tables[i] == table)) best = names[i];
        }
    }
    return InputError("{}: unknown key {}{}. `ocean-bake --help` lists them all.",
                      assignment.origin, quote(assignment.key), format_suggestion(best));
}

// With the number of the listed table that was meant.
std::vector<std::string> list_key_names(const std::string& input_key) {
    const auto parts = split(input_key, '.');
    const bool is_listed = parts.size() > 2 && parse_number<int>(parts[1]);
    const std::string number(is_listed ? parts[1] : "1");
    std::vector<std::string> names;
    for (const auto& key : get_setting_keys()) names.push_back(key.name);
    for (const KeyArray& list : get_key_arrays()) {
        for (const auto& key : list.keys(1))
            names.push_back(fmt::format("{}.{}.{}", list.name, number, key.name));
    }
    return names;
}

// Creates the array element that the assignment names. Returns true if nothing remains to assign.
bool assign_table(Settings& settings, const KeyArray& list, const Assignment& assignment) {
    const std::size_t count = list.count(settings);
    const auto parts = split(assignment.key, '.');
    const auto erase_curves = [&] {
        std::erase_if(settings.curves, [&](const auto& curve) {
            return curve.first.starts_with(assignment.key + ".");
        });
    };
    if (parts.size() == 1 && (is_auto(assignment.value) || assignment.value == Json::array())) {
        list.resize(settings, 0);
        erase_curves();
        return true;
    }
    const auto number = parts.size() > 1 ? parse_number<std::size_t>(parts[1]) : std::nullopt;
    if (!number || *number < 1 || *number > count + 1 || parts[1].starts_with('0')) {
        throw InputError(
            "{0}: {1} names no {2}. In a preset, start each with [[{2}]]; with --set, count them "
            "from 1: the next is {2}.{3}.{4}.",
            assignment.origin, quote(assignment.key), parts.front(), count + 1, list.example);
    }
    if (*number > list.max_count) {
        throw InputError("{}: a sea can have at most {} of [[{}]].", assignment.origin,
                         list.max_count, parts.front());
    }
    list.resize(settings, std::max(count, *number));
    if (parts.size() > 2 || !(assignment.value.is_object() || is_auto(assignment.value)))
        return false;
    list.reset(settings, *number);
    erase_curves();
    return true;
}

void apply_assignment(Preset& preset, const Assignment& assignment) {
    Settings& s = preset.settings;
    const KeyArray* list = find_key_array(split(assignment.key, '.').front());
    if (list != nullptr && assign_table(s, *list, assignment)) return;

    const std::optional<BoundKey> key = find_key(assignment.key);
    if (!key) {
        const auto is_child = [&](const auto& k) {
            return k.name.starts_with(assignment.key + ".");
        };
        if (assignment.value.is_object() && std::ranges::any_of(get_setting_keys(), is_child))
            return;
        throw make_unknown_key_error(assignment, list_key_names(assignment.key));
    }
    try {
        set_value(s, assignment.key, assignment.value);
    } catch (const InputError& reason) {
        throw InputError("{}: {} cannot be {}: {}.", assignment.origin, assignment.key,
                         format_value(assignment.value), reason.what());
    }
    if (assignment.key == "sea.file" && s.file) s.file = assignment.directory / *s.file;
    if (assignment.key == "shore.bed" && s.bed && *s.bed != built_in_bed)
        s.bed = assignment.directory / *s.bed;
    if (!is_auto(assignment.value)) {
        if (assignment.key == "sea.beaufort") preset.origins.erase("sea.wind_speed");
        if (assignment.key == "sea.wind_speed") preset.origins.erase("sea.beaufort");
    }
    preset.origins[key->name] = assignment.origin;
    if (is_auto(assignment.value)) preset.origins.erase(key->name);
}

std::vector<Assignment> read_manifest_settings(Preset& preset, const std::string& source) {
    const Json manifest = parse_json(read_file(source, max_manifest_bytes));
    if (!manifest.contains("settings") || !manifest.contains("format_version")) {
        throw InputError("{} is not a manifest of ocean-bake, and a preset is a TOML file.",
                         source);
    }
    if (manifest["format_version"] > format_version) {
        throw InputError("{} is from a newer ocean-bake. Upgrade this one.", source);
    }
    preset.manifest_path = source;
    preset.stored_settings = manifest["settings"];
    preset.stored_layers = manifest.value("layers", Json());
    std::vector<Assignment> assignments = parse_stored_settings(preset.stored_settings, source);
    for (Assignment& assignment : assignments) {
        if (assignment.key == "time.frames")
            assignment.value = manifest.value("frames_asked", assignment.value);
    }
    return assignments;
}

// TOML refuses a key given twice, but not in two spellings or under its alias.
void check_duplicate_keys(const std::vector<Assignment>& assignments) {
    std::map<std::string, const Assignment*> seen;
    for (const Assignment& assignment : assignments) {
        const std::optional<BoundKey> row = find_key(assignment.key);
        if (!row) continue;
        const std::string key = row->name == "sea.beaufort" ? "sea.wind_speed" : row->name;
        const auto [earlier, is_new] = seen.emplace(key, &assignment);
        if (!is_new) {
            throw InputError("{}: {} repeats {} of {}. Keep one of them.", assignment.origin,
                             assignment.key, earlier->second->key, earlier->second->origin);
        }
    }
}

void check_combinations(const Preset& preset) {
    const Settings& s = preset.settings;
    if (s.spectrum->law == Spectrum::Law::record && !s.file) {
        throw InputError("{}a measured sea needs sea.file, a buoy's or a wave model's spectrum.",
                         preset.format_origin("sea.spectrum"));
    }
    std::error_code ignored;
    if (s.spectrum->law == Spectrum::Law::record && !preset.stored_settings.is_null() &&
        !std::filesystem::exists(*s.file, ignored)) {
        throw InputError(
            "there is no {}: a manifest keeps only the name of its record's file. Add --set "
            "sea.file=PATH.",
            s.file->string());
    }
    if (s.loop_frames > 0 && !s.curves.empty()) {
        const std::string& key = s.curves.begin()->first;
        throw InputError(
            "{}{} cannot change in a loop, which must end as it begins. Give it one value, or set "
            "time.loop_frames to 0.",
            preset.format_origin(key), key);
    }
    if (s.resolutions.size() > 1 && s.resolutions.size() != s.sizes.size()) {
        throw InputError(
            "{}tile.resolution has {} values and tile.size has {}. Give one, or one for each.",
            preset.format_origin("tile.resolution"), s.resolutions.size(), s.sizes.size());
    }
    if (s.handovers && s.handovers->size() + 1 != s.sizes.size()) {
        throw InputError(
            "{}tile.handover has {} and tile.size has {}. Give one between each two cascades.",
            preset.format_origin("tile.handover"), format_count(s.handovers->size(), "value"),
            s.sizes.size());
    }
    for (std::size_t i = 0; s.handovers && i < s.handovers->size(); ++i) {
        if ((*s.handovers)[i] <= s.sizes[i + 1] / 2) continue;
        throw InputError(
            "{}tile.handover cannot be {}: the {} m tile holds waves of up to {} m. Lower it.",
            preset.format_origin("tile.handover"), (*s.handovers)[i], s.sizes[i + 1],
            s.sizes[i + 1] / 2);
    }
    if (s.min_wavelength && s.max_wavelength && *s.min_wavelength >= *s.max_wavelength) {
        throw InputError(
            "{}sea.min_wavelength cannot be {}: it must be below sea.max_wavelength, {}.",
            preset.format_origin("sea.min_wavelength"), *s.min_wavelength, *s.max_wavelength);
    }
}

}  // namespace

std::string Preset::format_origin(const std::string& key) const {
    return origins.contains(key) ? origins.at(key) + ": " : "";
}

std::map<std::string, std::string_view> get_built_in_presets() {
    std::map<std::string, std::string_view> presets;
    for (const auto& [path, text] : get_embedded_files()) {
        if (path.starts_with("presets/")) presets[std::filesystem::path(path).stem()] = text;
    }
    return presets;
}

std::string_view get_preset_summary(std::string_view preset) {
    return trim(split(preset, '\n').front().substr(1));
}

std::string_view get_built_in_preset(const std::string& name) {
    std::vector<std::string> names;
    for (const auto& [preset_name, text] : get_built_in_presets()) {
        if (preset_name == to_lowercase(name)) return text;
        names.push_back(preset_name);
    }
    const auto closest = find_closest_match(std::filesystem::path(name).stem().string(), names);
    throw InputError(
        "{} is neither a preset file nor a built-in preset{}. `ocean-bake presets` lists them.",
        quote(name), closest ? "; the nearest built-in one is " + *closest : "");
}

// A bake of "breeze" makes a directory of that name, which must not hide the preset.
bool is_preset_file(const std::string& source) {
    std::error_code ignored;
    return std::filesystem::exists(source, ignored) &&
           !std::filesystem::is_directory(source, ignored);
}

Preset load_preset(const std::string& source, const std::vector<Assignment>& flags) {
    namespace fs = std::filesystem;
    const bool is_file = is_preset_file(source);
    Preset preset{is_file ? fs::path(source).stem().string() : to_lowercase(source), {}, {}};
    const std::vector<Assignment> assignments =
        is_file && to_lowercase(source).ends_with(".json")
            ? read_manifest_settings(preset, source)
            : parse_preset(is_file ? read_file(source, max_preset_bytes)
                                   : std::string(get_built_in_preset(source)),
                           source);
    check_duplicate_keys(assignments);
    for (const Assignment& assignment : assignments) apply_assignment(preset, assignment);
    if (std::ranges::count(flags, "tile.size", &Assignment::key) > 0) {
        // The preset's per-cascade values do not apply to other cascades.
        preset.settings.resolutions = {std::ranges::max(preset.settings.resolutions)};
        apply_assignment(preset, {"tile.handover", "auto", "", {}});
    }
    for (const Assignment& assignment : flags) apply_assignment(preset, assignment);
    check_combinations(preset);
    return preset;
}

std::vector<std::string> list_unused_key_warnings(const Preset& preset,
                                                  bool directions_are_measured) {
    std::vector<std::string> warnings;
    for (const auto& key : get_setting_keys()) {
        if (!preset.origins.contains(key.name) ||
            is_used(key, preset.settings, directions_are_measured))
            continue;
        warnings.push_back(
            fmt::format("{}{} is not used by the spectrum {} with these settings. ({})",
                        preset.format_origin(key.name), key.name,
                        format_value(get_value(preset.settings, "sea.spectrum")), key.help));
    }
    return warnings;
}

}  // namespace ocean
