#include "volume/volume_sequence.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {
namespace {

Json describe_tank(const BakeDescriptor& descriptor, const Box& box) {
    const glm::dvec3 low = box.first * box.voxel + 0.0;
    const glm::dvec3 high = box.last * box.voxel + 0.0;
    Json sea = filter_description(descriptor.settings, *find_map("velocity"));
    sea["output"] = {{"axes", sea["output"]["axes"]}, {"units", sea["output"]["units"]}};
    return {{"sea", sea},
            {"tile.variation", descriptor.settings.value("/tile/variation"_json_pointer, 0.0)},
            {"model", 2},
            {"--voxel", box.voxel},
            {"--box", {low.x, low.y, low.z, high.x, high.y, high.z}}};
}

}  // namespace

VolumeSequence::VolumeSequence(OutputPattern pattern, const BakeDescriptor& descriptor,
                               const Box& box, Frames frames, bool overwrite)
    : pattern_(std::move(pattern)),
      settings_(describe_tank(descriptor, box)),
      frames_(std::move(frames)),
      overwrite_(overwrite),
      listing_(pattern_, std::vector<std::string>{"volume"}) {
    Frames checked_frames = frames_;
    if (pattern_.is_numbered()) {
        for (const auto& [name, found] : listing_.frames)
            checked_frames = merge_frames(checked_frames, found);
    }
    for (const int frame : checked_frames) {
        const Inspection found = inspect_frame(get_path(frame), CheckLevel::length);
        const bool is_in_run = std::ranges::binary_search(frames_, frame);
        const std::string mismatch = describe_tank_mismatch(found, settings_, frame);
        if (!mismatch.empty() && !overwrite_) {
            throw InputError(
                "{} {} Nothing was changed. Choose another output with -o, or add --overwrite to "
                "write this run's frames again.",
                get_path(frame).string(), mismatch);
        }
        if (!mismatch.empty() && !is_in_run) mismatched_frames_.push_back(frame);
        if (is_in_run && (overwrite_ || found.is_missing())) pending_frames_.push_back(frame);
    }
}

std::string describe_tank_mismatch(const Inspection& found, const Json& settings, int frame) {
    if (found.state == Inspection::State::unreadable) return describe_read_error(found.error);
    if (found.state == Inspection::State::unrecognized)
        return "is not a file that ocean-bake made.";
    if (!found.metadata) return "";
    if (found.metadata->version > format_version) return "was made by a newer ocean-bake.";
    Json stored = parse_json(found.metadata->settings);
    if (stored["model"] != settings.value("model", Json()))
        return "was made by another release of ocean-bake.";
    if (const auto other = find_first_difference(stored["sea"], settings.value("sea", Json()),
                                                 find_map("velocity")))
        return fmt::format("was made with {}.", other->description);
    for (const auto& item : settings.items()) {
        if (item.key() == "sea" || stored[item.key()] == item.value()) continue;
        return fmt::format("was made with {} {}, not {}.", item.key(),
                           serialize_json(stored[item.key()]), serialize_json(item.value()));
    }
    return found.metadata->frame == frame ? "" : fmt::format("is frame {}.", found.metadata->frame);
}

Commit VolumeSequence::check_commit(int frame) const {
    if (overwrite_) return Commit::replace;
    const Inspection found = inspect_frame(get_path(frame), CheckLevel::length);
    if (const std::string mismatch = describe_tank_mismatch(found, settings_, frame);
        !mismatch.empty()) {
        throw Failure("{} {} Another job writes to this output, so this one stops.",
                      get_path(frame).string(), mismatch);
    }
    if (found.state == Inspection::State::absent) return Commit::create;
    return found.is_missing() ? Commit::replace : Commit::discard;
}

void VolumeSequence::remove_stale_temporaries() const {
    const OutputPattern::Matcher match = pattern_.make_matcher({"volume"});
    for (const std::string& name : listing_.temporary_files) {
        const auto found = match(parse_temporary_name(name).value_or(""));
        if (!found || !std::ranges::binary_search(frames_, found->frame.value_or(frames_.front())))
            continue;
        std::error_code ignored;
        std::filesystem::remove(pattern_.get_directory() / name, ignored);
    }
}

}  // namespace ocean
