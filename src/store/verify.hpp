// Checks that a bake is complete and has uniform settings, by decoding every frame.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "store/directory_listing.hpp"
#include "store/manifest.hpp"

namespace ocean {

struct FileError {
    enum class Kind { missing, damaged, settings_mismatch, edited, unreadable } kind;
    int frame;
    std::filesystem::path file;
    std::string reason;
};

struct VerifyReport {
    std::filesystem::path manifest;
    Frames frames;
    std::vector<std::string> sequences;
    std::vector<FileError> errors;  ///< By frame.
    /// Files with other settings, of maps that the manifest does not list. Baking again does not
    /// replace them.
    std::vector<std::filesystem::path> unlisted_files;

    /// How the manifest differs from the expected one; empty if it matches.
    std::string manifest_error = {};

    bool is_valid() const {
        return errors.empty() && unlisted_files.empty() && manifest_error.empty();
    }

    /// The frames with an error of `kind`; by default, with any error that baking again repairs
    /// without overwriting an edited file.
    Frames list_failed_frames(std::optional<FileError::Kind> kind = std::nullopt) const;
};

bool is_manifest(const std::filesystem::path& path);

/// The error of an inspected file, if any. `difference` says how its settings differ from the
/// expected ones.
std::optional<FileError> classify_file(const Inspection& found, const std::filesystem::path& path,
                                       int frame, const std::optional<Difference>& difference);

/// `target` is a manifest, or a directory whose manifests are all checked. Without `frames`, checks
/// the frames that the manifest expects, those found, and gaps that no run skipped. With
/// `expected`, the files and the stored manifest must match that manifest.
std::vector<VerifyReport> verify_bakes(const std::filesystem::path& target,
                                       const std::optional<Frames>& frames,
                                       const std::optional<Manifest>& expected, int threads);

}  // namespace ocean
