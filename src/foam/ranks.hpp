#pragma once

#include <span>

namespace ocean {

/// Replaces each value by the fraction of values that are greater, so that a threshold on the
/// result selects any given coverage.
void rank_descending(std::span<float> values);

}  // namespace ocean
