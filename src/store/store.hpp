// One run's access to its output directory, which other runs may write to concurrently.
//
// The manifest records the directory's settings. A run writes it before its first frame, and checks
// it before every rename, so that it stops if a run with other settings has replaced it.
#pragma once

#include <sys/stat.h>

#include <functional>
#include <mutex>

#include "base/error.hpp"
#include "platform/atomic_file.hpp"
#include "store/directory_listing.hpp"
#include "store/manifest.hpp"

namespace ocean {

class Store {
public:
    using WarningCallback = std::function<void(const std::string&)>;

    struct Run {
        Frames frames;            ///< This run's frames, after --chunk.
        ExpectedFrames expected;  ///< The frames of the whole bake.
        bool overwrite = false;
        bool record_is_latest = false;         ///< A measured sea whose record is not pinned.
        std::optional<std::string> only = {};  ///< The layer or static texture given to --only.
    };

    /// Inspects the directory. Throws InputError if it holds files of other settings, unless
    /// `run.overwrite` is true. It opens this run's files and a bounded number of others.
    Store(OutputPattern pattern, BakeDescriptor descriptor, Run run, const WarningCallback& warn);

    const OutputPattern& get_pattern() const { return pattern_; }
    const BakeDescriptor& get_descriptor() const { return descriptor_; }
    /// The sequences that this run writes.
    const std::vector<const Sequence*>& get_sequences() const { return sequences_; }
    /// The files that remain to be baked, in frame order.
    const std::vector<FrameFile>& get_pending_files() const { return pending_files_; }
    const std::vector<const StaticTextureFile*>& get_pending_textures() const {
        return pending_textures_;
    }
    /// The stored manifest's statistics if its settings match, and otherwise null.
    const Json& get_statistics() const { return statistics_; }

    /// Makes the directory, and writes the manifest.
    void claim_directory(const Json& statistics);

    /// A CommitCheck, callable from any thread or process. Throws Failure if a run with other
    /// settings has written to the directory.
    Commit check_commit(const FrameFile& file) const;

    /// Throws Failure unless all of this run's frames still exist. Warns of frames with other
    /// settings.
    void finish_run(const WarningCallback& warn);

private:
    struct Conflict {
        std::filesystem::path path;
        std::string sequence;
        int frame;
        Difference difference;
    };

    std::optional<Manifest> parse_matching_manifest(const std::optional<std::string>& text) const;
    bool has_same_settings(const Manifest& manifest) const;
    void require_not_superseded(const std::optional<std::string>& text) const;
    bool is_in_run(const std::string& sequence, int frame) const;
    Inspection inspect_file(const std::string& sequence, int frame, CheckLevel check_level) const;
    std::vector<Conflict> find_conflicts(const DirectoryListing& listing,
                                         std::size_t samples) const;
    InputError make_conflict_error(const Conflict& conflict) const;
    void find_pending_files(const WarningCallback& warn);
    void find_pending_textures();
    void require_same_layers(const Manifest& stored) const;
    bool is_blocking(const Conflict& conflict) const;
    void require_same_variation(const std::optional<Manifest>& stored) const;
    BakeDescriptor merge_maps_on_disk(const DirectoryListing& listing) const;
    void update_manifest(const DirectoryListing& listing);
    /// False if there are none.
    bool warn_of_mixed_settings(const DirectoryListing& listing, const WarningCallback& warn) const;
    void remove_stale_temporaries(const DirectoryListing& listing) const;

    OutputPattern pattern_;
    BakeDescriptor descriptor_;
    Run run_;
    DirectoryListing listing_;
    std::vector<const Sequence*> sequences_;
    std::vector<FrameFile> pending_files_;
    std::vector<const StaticTextureFile*> pending_textures_;
    Json statistics_;
    std::optional<std::string> manifest_seen_;
    bool had_other_settings_ = false;
    std::vector<std::string> stale_layers_;

    mutable std::mutex mutex_;
    mutable std::tuple<ino_t, off_t, time_t, long> manifest_checked_;
};

}  // namespace ocean
