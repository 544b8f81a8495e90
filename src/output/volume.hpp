// The input of the VDB encoder. The encoder is a separate module, because loading OpenVDB would
// slow the start of every command.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

namespace ocean {

/// A box of voxels, in a file's axes and units. The voxel (i, j, k) is at `voxel` times that.
struct Volume {
    /// The level set is exact for this many voxels on each side of the surface.
    static constexpr int band = 3;
    /// The file extends the box by this many voxels on every side, and closes the level set there.
    static constexpr int margin = 2 * band;

    double voxel = 0;
    std::array<int, 3> low = {};
    std::array<int, 3> high = {};
    /// A voxel's index in the arrays is `first` plus the dot product of `strides` and its offset
    /// from `low`.
    std::ptrdiff_t first = 0;
    std::array<std::ptrdiff_t, 3> strides = {};

    std::vector<float> distances;  ///< From the surface, and negative in the water.
    std::vector<std::array<float, 3>> velocities;
};

}  // namespace ocean

/// The module's one function: the bytes of a file with the grids `surface` and `vel`.
extern "C" __attribute__((visibility("default"))) void ocean_encode_vdb(
    const ocean::Volume& volume, const std::map<std::string, std::string>& metadata,
    std::string& bytes);
