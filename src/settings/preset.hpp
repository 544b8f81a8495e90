// Loads settings: the defaults, then a preset, then the command line.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "settings/assignments.hpp"
#include "settings/settings.hpp"

namespace ocean {

struct Preset {
    std::string name;  ///< Without directory or extension.
    Settings settings;
    std::map<std::string, std::string> origins;  ///< The origin of each key that was set.

    Json stored_settings = {};  ///< The manifest's `settings`, if the preset is a manifest.
    Json stored_layers = {};    ///< That manifest's `layers`.
    std::filesystem::path manifest_path = {};  ///< Its path; empty for any other preset.

    /// "sea.toml:7: ", or an empty string for a key at its default.
    std::string format_origin(const std::string& key) const;
};

/// Whether `source` is an existing file, rather than the name of a built-in preset.
bool is_preset_file(const std::string& source);

/// `source` is a preset file, a manifest, or the name of a built-in preset. Throws InputError.
Preset load_preset(const std::string& source, const std::vector<Assignment>& flags = {});

/// One warning for each key that was set and has no effect.
std::vector<std::string> list_unused_key_warnings(const Preset& preset,
                                                  bool directions_are_measured);

/// The texts of the built-in presets, by name.
std::map<std::string, std::string_view> get_built_in_presets();

/// The comment on a preset's first line.
std::string_view get_preset_summary(std::string_view preset);

/// Throws InputError if there is none of this name.
std::string_view get_built_in_preset(const std::string& name);

}  // namespace ocean
