// Checks sequences of VDB files, which have no manifest.
#pragma once

#include "store/verify.hpp"

namespace ocean {

/// `target` is a pattern such as tank.####.vdb, or a directory. The result is empty for anything
/// else, and for a directory with a manifest or without a tank. Without `frames`, checks the evenly
/// spaced range that the files' numbers lie on.
std::vector<VerifyReport> verify_tanks(const std::filesystem::path& target,
                                       const std::optional<Frames>& frames, int threads);

}  // namespace ocean
