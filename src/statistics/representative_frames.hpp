// A shot can have a thousand keyframes, and integrating the spectra at each would take seconds. So
// only the most dissimilar frames are integrated, and each represents the frames nearest to it.
#pragma once

#include <functional>
#include <map>

#include "sea/sea.hpp"

namespace ocean {

using FrameFeatures = std::function<std::vector<double>(int frame)>;

/// Maps each of `frames` to the nearest of at most `max_count` representatives, which start with
/// `first_frame`. None is added once every frame's features are within `tolerance` of one.
std::map<int, int> assign_representatives(const Frames& frames, const FrameFeatures& get_features,
                                          int first_frame, std::size_t max_count, double tolerance);

/// Maps each of Sea::list_sample_frames() to the frame that is integrated for it. With at most 40
/// frames, each maps to itself.
std::map<int, int> select_representative_frames(const Sea& sea);

}  // namespace ocean
