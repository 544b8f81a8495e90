#include "store/verify.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "store/directory_listing.hpp"
#include "store/solution_store.hpp"
#include "store/static_textures.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> find_manifests(const fs::path& target) {
    std::error_code error;
    if (!fs::is_directory(target, error)) return {target};
    std::set<fs::path> manifests;
    for (const auto& entry : fs::directory_iterator(target, error)) {
        if (is_manifest(entry.path())) manifests.insert(entry.path());
    }
    if (error) throw Failure("{} {}", target.string(), describe_read_error(error.value()));
    if (manifests.empty()) {
        throw Failure("{} has no manifest. If it holds a bake, run that again, which writes one.",
                      target.string());
    }
    return manifests;
}

// An unlisted map with the same settings is no error: its job may still be running.
std::vector<fs::path> find_unlisted_files(const OutputPattern& pattern,
                                          const DirectoryListing& listing,
                                          const BakeDescriptor& descriptor) {
    std::vector<fs::path> unlisted_files;
    for (const auto& [name, frames] : listing.frames) {
        for (const int frame : descriptor.find_sequence(name) == nullptr ? frames : Frames{}) {
            const Inspection found =
                inspect_frame(pattern.get_path(name, frame), CheckLevel::header);
            if (find_mismatch(found, name, found.metadata ? found.metadata->frame : frame,
                              descriptor)) {
                unlisted_files.push_back(pattern.get_path(name, frame));
            }
        }
    }
    return unlisted_files;
}

Frames list_frames_to_check(const OutputPattern& pattern, const DirectoryListing& listing,
                            const Manifest& manifest) {
    Frames found;
    for (const auto& [name, frames] : listing.frames) {
        if (manifest.descriptor.find_sequence(name) == nullptr) continue;
        if (pattern.is_numbered()) {
            found = merge_frames(found, frames);
        } else if (const auto metadata =
                       inspect_frame(pattern.get_path(name, 0), CheckLevel::header).metadata) {
            return {metadata->frame};
        }
    }
    const Frames frames = manifest.frames.fill_gaps(found);
    return frames.empty()
               ? parse_frames(manifest.descriptor.settings["time"]["frames"].get<std::string>())
               : frames;
}

// `find_difference` compares a readable file with the expected one.
std::optional<FileError> check_file(
    const fs::path& path, int frame, const Map& map, int width, int height,
    const std::function<std::optional<Difference>(const Inspection&)>& find_difference) {
    const Inspection found = inspect_frame(path, CheckLevel::pixels);
    if (auto error = classify_file(found, path, frame, find_difference(found))) return error;
    if (found.width == width && found.height == height && found.channels == map.get_channel_names())
        return std::nullopt;
    return FileError{FileError::Kind::damaged, frame, path, "is truncated or damaged"};
}

// Importers position a layer by the manifest's window, which must be the one that it was baked in.
std::optional<Difference> compare_window(const Inspection& found, const Sequence& sequence,
                                         int frame, const Manifest& manifest) {
    if (sequence.is_periodic() || !found.metadata) return std::nullopt;
    const Window expected =
        manifest.descriptor.layers[sequence.layer].find_grid(*sequence.map)->get_window(frame);
    if (found.metadata->window == expected) return std::nullopt;
    return Difference{
        "",
        fmt::format("has the window {}, and the manifest has {}",
                    found.metadata->window ? serialize_json(*found.metadata->window) : "missing",
                    serialize_json(expected))};
}

VerifyReport check_bake(const fs::path& path, const Manifest& manifest,
                        const std::optional<Frames>& frames, int threads) {
    const OutputPattern pattern = get_output_pattern(manifest, path);
    const DirectoryListing listing(pattern, manifest.descriptor);
    const std::vector<Sequence>& sequences = manifest.descriptor.sequences;
    VerifyReport report{path,
                        frames ? *frames : list_frames_to_check(pattern, listing, manifest),
                        {},
                        {},
                        find_unlisted_files(pattern, listing, manifest.descriptor)};
    for (const Sequence& sequence : sequences) report.sequences.push_back(sequence.name);

    std::mutex mutex;
    for_each_parallel(threads, report.frames.size() * sequences.size(), [&](std::size_t i) {
        const Sequence& sequence = sequences[i % sequences.size()];
        const int frame = report.frames[i / sequences.size()];
        const auto error = check_file(
            pattern.get_path(sequence.name, frame), frame, *sequence.map, sequence.width,
            sequence.height, [&](const Inspection& found) {
                const auto difference =
                    find_mismatch(found, sequence.name, frame, manifest.descriptor);
                return difference ? difference : compare_window(found, sequence, frame, manifest);
            });
        const std::scoped_lock lock(mutex);
        if (error) report.errors.push_back(*error);
    });
    // Baking any frame again repairs a static texture, so its error is assigned to the first frame.
    for (const StaticTextureFile& file : manifest.descriptor.static_textures) {
        const auto find_difference = [&](const Inspection& found) -> std::optional<Difference> {
            if (found.metadata ? matches_texture(*found.metadata, file)
                               : found.state != Inspection::State::unrecognized)
                return {};
            return Difference{"", "is not this bake's static texture"};
        };
        const auto error =
            check_file(get_texture_path(file, pattern), report.frames.front(), file.texture->map,
                       file.texture->resolution, file.texture->resolution, find_difference);
        if (error) report.errors.push_back(*error);
    }
    // A missing solution is no error: only a run that bakes needs it, and that run computes it.
    for (const fs::path& solution : SolutionStore(pattern, manifest.descriptor).list_paths()) {
        const Inspection::State state = inspect_frame(solution, CheckLevel::pixels).state;
        if (state != Inspection::State::absent && state != Inspection::State::valid)
            report.errors.push_back({FileError::Kind::damaged, report.frames.front(), solution,
                                     "is truncated or damaged"});
    }
    std::ranges::sort(report.errors, {},
                      [](const FileError& error) { return std::tie(error.frame, error.file); });
    return report;
}

std::string compare_manifest(const fs::path& path, const Manifest& expected) {
    try {
        const std::optional<std::string> text = read_manifest_text(path);
        if (!text) return "is missing";
        const Manifest found = parse_manifest(*text, path);
        if (found.pattern != expected.pattern) return fmt::format("is that of {:?}", found.pattern);
        for (const Sequence& sequence : expected.descriptor.sequences) {
            if (const auto difference = find_first_difference(
                    found.descriptor.settings, expected.descriptor.settings, sequence.map))
                return "has " + difference->description;
            if (found.descriptor.find_sequence(sequence.name) == nullptr)
                return "lacks " + sequence.name;
        }
        for (const LayerDescriptor& layer : expected.descriptor.layers) {
            const LayerDescriptor* stored_layer = found.descriptor.find_layer(layer.name);
            if (stored_layer == nullptr || stored_layer->digest != layer.digest)
                return "has another " + layer.name;
            const auto has_same_windows = [&](const LayerGrid& a, const LayerGrid& b) {
                return std::ranges::all_of(expected.frames.requested, [&](int frame) {
                    return a.get_window(frame) == b.get_window(frame);
                });
            };
            if (!std::ranges::equal(stored_layer->grids, layer.grids, has_same_windows))
                return "has other windows for " + layer.name;
        }
        const auto variation = [](const Manifest& manifest) {
            return manifest.descriptor.settings["tile"].value("variation", 0.0);
        };
        return variation(found) == variation(expected) ? "" : "has another tile.variation";
    } catch (const InputError&) {
        return "is truncated or damaged";
    }
}

}  // namespace

bool is_manifest(const fs::path& path) {
    if (path.filename() == "ocean.json") return true;
    if (path.extension() != ".json") return false;
    const Json json = parse_json(read_manifest_text(path).value_or(""));
    return json.contains("format_version") && json.contains("sequences");
}

std::optional<FileError> classify_file(const Inspection& found, const fs::path& path, int frame,
                                       const std::optional<Difference>& difference) {
    using State = Inspection::State;
    const auto make_error = [&](FileError::Kind kind, const std::string& reason) {
        return FileError{kind, frame, path, reason};
    };
    if (found.state == State::absent) return make_error(FileError::Kind::missing, "is missing");
    if (found.state == State::unreadable)
        return make_error(FileError::Kind::unreadable, describe_read_error(found.error));
    if (difference) return make_error(FileError::Kind::settings_mismatch, difference->description);
    if (found.state == State::edited)
        return make_error(FileError::Kind::edited, "was saved again by another program");
    if (found.state != State::valid)
        return make_error(FileError::Kind::damaged, "is truncated or damaged");
    return std::nullopt;
}

Frames VerifyReport::list_failed_frames(std::optional<FileError::Kind> kind) const {
    Frames list;
    for (const FileError& error : errors) {
        const bool is_listed =
            kind ? error.kind == *kind : error.kind <= FileError::Kind::settings_mismatch;
        if (is_listed && (list.empty() || list.back() != error.frame)) list.push_back(error.frame);
    }
    return list;
}

std::vector<VerifyReport> verify_bakes(const fs::path& target, const std::optional<Frames>& frames,
                                       const std::optional<Manifest>& expected, int threads) {
    std::vector<VerifyReport> reports;
    if (expected) {
        std::error_code ignored;
        const fs::path path = fs::is_directory(target, ignored)
                                  ? OutputPattern(target / expected->pattern).get_manifest_path()
                                  : target;
        const bool names_frames = frames || !expected->frames.requested.empty();
        reports.push_back(check_bake(
            path, *expected, names_frames ? frames.value_or(expected->frames.requested) : frames,
            threads));
        reports.back().manifest_error = compare_manifest(path, *expected);
        return reports;
    }
    for (const fs::path& path : find_manifests(target)) {
        reports.push_back(check_bake(path, read_manifest(path), frames, threads));
    }
    return reports;
}

}  // namespace ocean
