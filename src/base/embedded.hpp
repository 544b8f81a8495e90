// The shaders and presets that the build puts into the binary.
#pragma once

#include <map>
#include <string_view>

namespace ocean {

/// File contents by their path in the source tree, such as "presets/breeze.toml".
const std::map<std::string_view, std::string_view>& get_embedded_files();

}  // namespace ocean
