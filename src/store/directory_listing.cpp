#include "store/directory_listing.hpp"

#include <dirent.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/atomic_file.hpp"

namespace ocean {

// Not std::filesystem, which takes five times as long over a large directory.
DirectoryListing::DirectoryListing(const OutputPattern& pattern,
                                   const std::vector<std::string>& names) {
    const auto close = [](DIR* open) { closedir(open); };
    const std::unique_ptr<DIR, decltype(close)> directory(opendir(pattern.get_directory().c_str()));
    if (!directory && (errno == ENOENT || errno == ENOTDIR)) return;
    if (!directory)
        throw Failure("{} {}", pattern.get_directory().string(), describe_read_error(errno));
    const OutputPattern::Matcher match = pattern.make_matcher(names);
    while (const dirent* entry = readdir(directory.get())) {
        if (const auto found = match(entry->d_name)) {
            frames[found->sequence].push_back(found->frame.value_or(0));
        } else if (parse_temporary_name(entry->d_name)) {
            temporary_files.emplace_back(entry->d_name);
        }
    }
    for (auto& [sequence, numbers] : frames) std::ranges::sort(numbers);
}

std::optional<Difference> find_mismatch(const Inspection& inspection, const std::string& sequence,
                                        int frame, const BakeDescriptor& descriptor) {
    if (inspection.state == Inspection::State::unrecognized) {
        return Difference{"", "is not a frame that ocean-bake made"};
    }
    if (!inspection.metadata) return std::nullopt;
    const FrameMetadata& metadata = *inspection.metadata;
    if (metadata.version > format_version) return Difference{"", "was baked by a newer ocean-bake"};

    Json header = parse_json(metadata.settings);
    const Json digest = header.contains("layer") ? header["layer"] : Json();
    if (!digest.is_null()) header.erase("layer");
    const Map* map = find_sequence_map(metadata.sequence);
    std::optional<Difference> difference;
    if (map == nullptr || descriptor.has_map(map) || !header.is_object()) {
        difference = find_first_difference(header, descriptor.settings, map);
    } else {
        const Json merged = merge_map_keys(descriptor.settings, header, *map);
        difference = find_first_difference(header, descriptor.settings, nullptr);
        for (const Sequence& own_sequence : descriptor.sequences) {
            if (!difference)
                difference = find_first_difference(merged, descriptor.settings, own_sequence.map);
        }
    }
    if (difference) return Difference{difference->key, "was baked with " + difference->description};
    if (metadata.sequence != sequence || metadata.frame != frame) {
        return Difference{"",
                          fmt::format("is frame {} of {:?}", metadata.frame, metadata.sequence)};
    }
    const LayerDescriptor* layer = descriptor.find_layer(sequence.substr(sequence.find('_') + 1));
    if (layer == nullptr || digest == layer->digest) return std::nullopt;
    if (digest.is_string() && strip_model_version(digest) == strip_model_version(layer->digest))
        return Difference{"layer",
                          fmt::format("was baked with another release's model of {}", layer->name)};
    return Difference{"layer", "was baked with other settings of " + layer->name};
}

}  // namespace ocean
