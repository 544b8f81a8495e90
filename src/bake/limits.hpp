// Checks that a bake fits on the disk, and that its values fit in half precision.
#pragma once

#include "bake/baker.hpp"
#include "statistics/sea_state.hpp"

namespace ocean {

/// Throws InputError.
void require_half_fits(const std::vector<Sequence>& sequences, const OutputFormat& format,
                       const SeaState& state);

/// Throws WriteError.
void require_disk_space(const Store& store, const OutputFormat& format, Baker& baker);

/// An upper bound on the size of one frame of all sequences, in bytes.
double get_max_frame_size(const std::vector<Sequence>& sequences, const OutputFormat& format);

}  // namespace ocean
