// Lists an output directory, and compares a file with the frame that its name denotes. Nothing here
// needs OpenGL, a lock, or more than NFS offers.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "output/inspection.hpp"
#include "output/pattern.hpp"
#include "settings/description.hpp"
#include "settings/frames.hpp"
#include "store/sequence.hpp"

namespace ocean {

/// The file names in a directory, parsed. No file is opened.
struct DirectoryListing {
    /// By sequence, of any map. A pattern without {map} gives "", and one without a number frame 0.
    std::map<std::string, Frames> frames;
    std::vector<std::string> temporary_files;

    /// Throws if the directory is there and cannot be read.
    DirectoryListing(const OutputPattern& pattern, const std::vector<std::string>& names);
    DirectoryListing(const OutputPattern& pattern, const BakeDescriptor& descriptor)
        : DirectoryListing(pattern, descriptor.list_possible_names()) {}
};

/// How a readable file differs from the expected frame, with a description such as "was baked with
/// seed = 1, not 2". For a map that the bake lacks, only the keys that it shares with the bake's
/// maps are compared. If only a layer's own keys differ, the key is "layer".
std::optional<Difference> find_mismatch(const Inspection& inspection, const std::string& sequence,
                                        int frame, const BakeDescriptor& descriptor);

}  // namespace ocean
