#pragma once

#include "output/inspection.hpp"

namespace ocean {

/// As inspect_frame(), for an EXR file.
Inspection inspect_exr(const std::filesystem::path& path, CheckLevel check_level, Image* image);

}  // namespace ocean
