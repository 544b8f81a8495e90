#include "store/expected_frames.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace ocean {

void ExpectedFrames::add(const ExpectedFrames& other) {
    requested = merge_frames(requested, other.requested);
    if (std::ssize(requested) > max_frame_count) {
        throw InputError("a bake holds at most {} frames. Bake these into another output.",
                         max_frame_count);
    }
    auto all = std::exchange(spans, {});
    all.insert(all.end(), other.spans.begin(), other.spans.end());
    std::ranges::sort(all);
    for (const auto& [first, last] : all) {
        if (spans.empty() || first > spans.back().second + 1L) spans.emplace_back(first, last);
        spans.back().second = std::max(spans.back().second, last);
    }
}

void ExpectedFrames::add(const Frames& frames) {
    if (!frames.empty()) add({frames, {{frames.front(), frames.back()}}});
}

Frames ExpectedFrames::fill_gaps(const Frames& found) const {
    Frames known = merge_frames(requested, found);
    if (known.empty()) return known;
    Frames gaps;
    std::int64_t next = known.front();
    const auto fill_below = [&](std::int64_t end) {
        if (std::ssize(gaps) + end - next > max_frame_count) {
            throw InputError("cannot check frames {}-{}: that is over {}. Name them with -f.",
                             known.front(), known.back(), max_frame_count);
        }
        while (next < end) gaps.push_back(static_cast<int>(next++));
    };
    for (const auto& [first, last] : spans) {
        fill_below(first);
        next = std::max(next, last + 1L);
    }
    fill_below(known.back());
    return merge_frames(known, gaps);
}

}  // namespace ocean
