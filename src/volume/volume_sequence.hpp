// A tank's files in their directory, which other runs may write to concurrently. There is no
// manifest: each file's metadata identifies its tank and frame.
#pragma once

#include "platform/atomic_file.hpp"
#include "store/directory_listing.hpp"
#include "volume/tank.hpp"

namespace ocean {

/// Why a file is not this frame of the tank that has `settings`, as a sentence without its subject.
/// Empty if it is, or if it is absent or has no metadata.
std::string describe_tank_mismatch(const Inspection& found, const Json& settings, int frame);

class VolumeSequence {
public:
    /// Throws InputError if the directory holds another tank under these names, unless that is to
    /// be overwritten. `frames` are this run's.
    VolumeSequence(OutputPattern pattern, const BakeDescriptor& descriptor, const Box& box,
                   Frames frames, bool overwrite);

    const Frames& get_pending_frames() const { return pending_frames_; }
    /// Frames outside this run that have other settings.
    const Frames& get_mismatched_frames() const { return mismatched_frames_; }
    std::filesystem::path get_path(int frame) const { return pattern_.get_path("volume", frame); }
    FrameMetadata make_metadata(int frame) const {
        return {format_version, "volume", frame, serialize_json(settings_)};
    }

    /// For write_atomically().
    Commit check_commit(int frame) const;
    /// Those that killed runs left for this run's frames.
    void remove_stale_temporaries() const;

private:
    OutputPattern pattern_;
    Json settings_;
    Frames frames_;
    bool overwrite_;
    DirectoryListing listing_;
    Frames pending_frames_;
    Frames mismatched_frames_;
};

}  // namespace ocean
