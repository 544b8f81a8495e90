// Frame lists, and their text form.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocean {

/// Sorted in ascending order, without duplicates.
using Frames = std::vector<int>;

constexpr int max_frame_number = 1'000'000'000;
constexpr int max_frame_count = 1'000'000;

/// Reads "7", "1-240", "1-240x2", "1,5,10-20" or "-10--1". Throws InputError with the reason.
Frames parse_frames(std::string_view text);

/// A short text that parse_frames() reads back.
std::string format_frames(const Frames& frames);

/// As format_frames(), for a message: a long list is truncated and its length is appended.
std::string format_frames_briefly(const Frames& frames);

Frames merge_frames(const Frames& a, const Frames& b);

/// The `index`-th of `count` contiguous chunks, from 1. Their sizes differ by at most one.
Frames select_chunk(const Frames& frames, int index, int count);

}  // namespace ocean
