#pragma once

#include <filesystem>

namespace ocean {

/// Throws InputError, with the command that converts it, for a file of waves in a known format
/// that is not read here.
void reject_unsupported_format(const std::filesystem::path& file);

}  // namespace ocean
