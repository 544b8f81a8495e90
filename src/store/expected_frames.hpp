// The frames that a bake should contain, accumulated in its manifest from every run.
#pragma once

#include <utility>
#include <vector>

#include "settings/frames.hpp"

namespace ocean {

struct ExpectedFrames {
    /// Listed by the preset, or requested from a run before --chunk.
    Frames requested;
    /// The first and last frame of each such list, sorted and merged. A frame within a span that
    /// was not requested was skipped deliberately.
    std::vector<std::pair<int, int>> spans;

    /// Throws InputError if that makes more frames than a list holds.
    void add(const ExpectedFrames& other);
    void add(const Frames& frames);

    /// The union of the requested frames, `found`, and all gaps outside the spans. Throws
    /// InputError.
    Frames fill_gaps(const Frames& found) const;
};

}  // namespace ocean
