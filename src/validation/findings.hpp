// Detects problems with a sea, and proposes settings changes for each.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "statistics/sea_state.hpp"

namespace ocean {

/// Keys and their new values.
using SettingsChange = std::vector<std::pair<std::string, Json>>;
/// Candidate changes of one kind, from the smallest to the largest.
using Suggestion = std::vector<SettingsChange>;

/// The prefix of Finding::kind for a tile that is too small for a wave system.
constexpr const char* small_tile_kind = "small ";

struct Finding {
    std::string kind;  ///< Identifies the problem across changes of settings.
    std::string problem;
    std::vector<Suggestion> suggestions;
};

/// Reports each kind of problem once, at the first frame that has it.
std::vector<Finding> validate_sea(const Settings& settings, const Sea& sea,
                                  const Integrate& integrate);

}  // namespace ocean
