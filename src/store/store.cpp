#include "store/store.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "store/solution_store.hpp"
#include "store/static_textures.hpp"

namespace ocean {
namespace {

// The number of files per sequence that are inspected besides this run's: normally, and if the
// stored manifest has other settings.
constexpr std::size_t default_sample_count = 12;
constexpr std::size_t max_sample_count = 2000;

// Evenly spread, with both ends and the two next to the run's frames.
Frames sample_frames(const Frames& frames, std::size_t count, const Frames& run) {
    if (frames.size() <= count) return frames;
    std::set<int> selected;
    for (std::size_t i = 0; i < count; ++i)
        selected.insert(frames[i * (frames.size() - 1) / (count - 1)]);
    if (!run.empty()) {
        const auto first = std::ranges::lower_bound(frames, run.front());
        const auto after = std::ranges::upper_bound(frames, run.back());
        if (first != frames.begin()) selected.insert(*std::prev(first));
        if (after != frames.end()) selected.insert(*after);
    }
    return {selected.begin(), selected.end()};
}

// The variation can be named even where it is 0, and so can a layer that the preset has lost, since
// that is how they are taken away.
void require_part(const BakeDescriptor& descriptor, const std::optional<Manifest>& stored,
                  const std::string& name) {
    std::set<std::string> parts{"variation"};
    for (const StaticTextureFile& file : descriptor.static_textures)
        parts.emplace(file.texture->map.name);
    for (const BakeDescriptor* candidate :
         {&descriptor, stored ? &stored->descriptor : &descriptor}) {
        for (const LayerDescriptor& layer : candidate->layers) parts.insert(layer.name);
    }
    if (!parts.contains(name)) {
        throw InputError("--only cannot be {}: this bake has {}.", quote(name),
                         fmt::join(parts, ", "));
    }
}

// Another run has added layers meanwhile, and no run removes any without being told to.
BakeDescriptor merge_layers(const BakeDescriptor& other, BakeDescriptor merged) {
    for (const LayerDescriptor& layer : other.layers) {
        const Json::json_pointer keys(layer.settings_pointer);
        if (merged.find_layer(layer.name) != nullptr) continue;
        if (other.settings.contains(keys)) merged.settings[keys] = other.settings[keys];
        merged.layers.push_back(layer);
    }
    return BakeDescriptor(merged.settings, merged.layers, merged.host_fields);
}

Failure make_superseded_error(const std::filesystem::path& path, const std::string& description) {
    return Failure(
        "{} {}. Another job has baked other settings into this output, so this one stops and "
        "leaves them. `ocean-bake verify` lists what is there.",
        path.string(), description);
}

}  // namespace

Store::Store(OutputPattern pattern, BakeDescriptor descriptor, Run run, const WarningCallback& warn)
    : pattern_(std::move(pattern)),
      descriptor_(std::move(descriptor)),
      run_(std::move(run)),
      listing_(pattern_, descriptor_) {
    pattern_.require_distinct(descriptor_.sequences.size(), run_.frames.size());

    for (const Sequence& sequence : descriptor_.sequences) {
        if (!run_.only ||
            (!sequence.is_periodic() && descriptor_.layers[sequence.layer].name == run_.only))
            sequences_.push_back(&sequence);
    }
    std::optional<Manifest> stored;
    try {
        manifest_seen_ = read_manifest_text(pattern_.get_manifest_path());
        if (manifest_seen_) stored = parse_manifest(*manifest_seen_, pattern_.get_manifest_path());
        if (stored && stored->pattern != pattern_.format_name()) {
            throw InputError("{} is the manifest of {:?}, not of {:?}.",
                             pattern_.get_manifest_path().string(), stored->pattern,
                             pattern_.format_name());
        }
    } catch (const InputError& error) {
        stored.reset();
        if (!run_.overwrite) {
            throw InputError("{} Choose another output with -o, or add --overwrite to replace it.",
                             error.what());
        }
    }
    had_other_settings_ = stored && !has_same_settings(*stored);
    if (run_.only) require_part(descriptor_, stored, *run_.only);
    if (stored && !had_other_settings_) {
        statistics_ = stored->statistics;
        if (!run_.overwrite && !listing_.frames.empty()) require_same_layers(*stored);
        for (const LayerDescriptor& layer : descriptor_.layers) {
            const LayerDescriptor* stored_layer = stored->descriptor.find_layer(layer.name);
            if (stored_layer != nullptr && stored_layer->digest != layer.digest)
                stale_layers_.push_back(layer.name);
        }
    }

    // The frames requested under other settings stay expected while any of their files remain.
    const bool leaves_frames = std::ranges::any_of(listing_.frames, [&](const auto& found) {
        return pattern_.is_numbered() &&
               !std::ranges::includes(run_.expected.requested, found.second);
    });
    if (stored && pattern_.is_numbered() && (!had_other_settings_ || leaves_frames)) {
        run_.expected.add(stored->frames);
    }

    find_pending_files(warn);
    if (!run_.overwrite || (run_.only && run_.only != "variation")) require_same_variation(stored);
    find_pending_textures();
    if (run_.overwrite && !run_.only) return;
    const bool has_changed = had_other_settings_ || !stale_layers_.empty();
    for (const Conflict& conflict : find_conflicts(
             listing_, has_changed && !run_.only ? max_sample_count : default_sample_count)) {
        if (is_blocking(conflict)) throw make_conflict_error(conflict);
    }
}

// A run that is limited to one part leaves the others' stale files to later runs.
bool Store::is_blocking(const Conflict& conflict) const {
    if (!run_.only || conflict.difference.key != "layer") return true;
    return !run_.overwrite && conflict.sequence.ends_with("_" + *run_.only);
}

void Store::require_same_layers(const Manifest& stored) const {
    for (const LayerDescriptor& layer : stored.descriptor.layers) {
        if (descriptor_.find_layer(layer.name) != nullptr) continue;
        throw InputError(
            "{0} has the layer {1}, and these settings do not. Nothing was changed. To take it out "
            "of the bake, add --overwrite --only {1}.",
            pattern_.get_directory().string(), layer.name);
    }
}

std::optional<Manifest> Store::parse_matching_manifest(
    const std::optional<std::string>& text) const {
    try {
        Manifest manifest = parse_manifest(text.value_or(""), {});
        if (manifest.pattern == pattern_.format_name()) return manifest;
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool Store::has_same_settings(const Manifest& manifest) const {
    return std::ranges::none_of(descriptor_.sequences, [&](const Sequence& sequence) {
        return find_first_difference(
                   manifest.descriptor.settings, descriptor_.settings,
                   manifest.descriptor.has_map(sequence.map) ? sequence.map : nullptr)
            .has_value();
    });
}

void Store::require_not_superseded(const std::optional<std::string>& text) const {
    const std::optional<Manifest> manifest = parse_matching_manifest(text);
    if (manifest && !has_same_settings(*manifest)) {
        throw make_superseded_error(pattern_.get_manifest_path(), "is now that of another sea");
    }
    for (const Sequence* run_sequence : manifest ? sequences_ : std::vector<const Sequence*>()) {
        if (run_sequence->is_periodic()) continue;
        const LayerDescriptor& layer = descriptor_.layers[run_sequence->layer];
        const LayerDescriptor* found = manifest->descriptor.find_layer(layer.name);
        if (found != nullptr && found->digest != layer.digest)
            throw make_superseded_error(pattern_.get_manifest_path(),
                                        "now has another " + layer.name);
    }
}

bool Store::is_in_run(const std::string& sequence, int frame) const {
    return std::ranges::count(sequences_, descriptor_.find_sequence(sequence)) > 0 &&
           (!pattern_.is_numbered() || std::ranges::binary_search(run_.frames, frame));
}

// Throws if the file cannot be read, since its contents are then unknown.
Inspection Store::inspect_file(const std::string& sequence, int frame,
                               CheckLevel check_level) const {
    const std::filesystem::path path = pattern_.get_path(sequence, frame);
    Inspection found = inspect_frame(path, check_level);
    if (found.state == Inspection::State::unreadable && !run_.overwrite) {
        throw Failure("{} {}", path.string(), describe_read_error(found.error));
    }
    return found;
}

std::vector<Store::Conflict> Store::find_conflicts(const DirectoryListing& listing,
                                                   std::size_t samples) const {
    std::vector<Conflict> conflicts;
    for (const auto& [listed, frames] : listing.frames) {
        const std::string& name = listed.empty() ? descriptor_.sequences.front().name : listed;
        for (const int number : sample_frames(frames, samples, run_.frames)) {
            if (is_in_run(name, number)) continue;
            const Inspection found = inspect_file(name, number, CheckLevel::header);
            const int frame =
                pattern_.is_numbered() || !found.metadata ? number : found.metadata->frame;
            if (const auto difference = find_mismatch(found, name, frame, descriptor_)) {
                conflicts.push_back({pattern_.get_path(name, frame), name, frame, *difference});
            }
        }
    }
    return conflicts;
}

InputError Store::make_conflict_error(const Conflict& conflict) const {
    const std::string found = fmt::format("{} {}. Nothing was changed.", conflict.path.string(),
                                          conflict.difference.description);
    if (conflict.difference.key == "sea.record" && run_.record_is_latest) {
        const Inspection frame = inspect_frame(conflict.path, CheckLevel::header);
        const Json header = parse_json(frame.metadata.value_or(FrameMetadata{}).settings);
        return InputError(
            "{} The latest record in sea.file is no longer the one that this bake began with. To "
            "go "
            "on, pin it: --set sea.record={}",
            found, header.value("/sea/record"_json_pointer, "TIME"));
    }
    if (conflict.difference.key == "layer") {
        const std::string layer = conflict.sequence.substr(conflict.sequence.find('_') + 1);
        if (stale_layers_.size() > 1 && !run_.only) {
            return InputError(
                "{} The layers {} have changed. Bake each with --overwrite --only and its name.",
                found, fmt::join(stale_layers_, ", "));
        }
        return InputError(
            "{} To bake that layer again and keep the rest, add --overwrite --only {}.", found,
            layer);
    }
    if (run_.only && !is_in_run(conflict.sequence, conflict.frame)) {
        return InputError("{} More than {} has changed, so leave --only out.", found, *run_.only);
    }
    return InputError(
        "{} Choose another output with -o, or add --overwrite to bake this run's frames again.{}",
        found,
        is_in_run(conflict.sequence, conflict.frame)
            ? ""
            : " That file is not among them: it will stay until you delete it or bake it too.");
}

void Store::find_pending_files(const WarningCallback& warn) {
    std::set<int> edited;
    for (const int frame : run_.frames) {
        for (const Sequence* run_sequence : sequences_) {
            const Sequence& sequence = *run_sequence;
            const Inspection found = run_.overwrite || listing_.frames.empty()
                                         ? Inspection{}
                                         : inspect_file(sequence.name, frame, CheckLevel::length);
            if (const auto difference = find_mismatch(found, sequence.name, frame, descriptor_)) {
                throw make_conflict_error(
                    {pattern_.get_path(sequence.name, frame), sequence.name, frame, *difference});
            }
            if (found.is_missing()) {
                pending_files_.push_back({&sequence, frame});
            } else if (found.state != Inspection::State::valid) {
                edited.insert(frame);
            }
        }
    }
    if (!edited.empty()) {
        warn(
            fmt::format("another program has changed files of frames {}. They are kept; only "
                        "--overwrite bakes them again.",
                        format_frames_briefly({edited.begin(), edited.end()})));
    }
}

// No frame depends on the variation, but the whole surface does.
void Store::require_same_variation(const std::optional<Manifest>& stored) const {
    if (listing_.frames.empty() || had_other_settings_) return;
    const auto get_strength = [](const Json& settings) {
        return settings.is_object() ? settings.value("/tile/variation"_json_pointer, 0.0) : 0.0;
    };
    const double requested = get_strength(descriptor_.settings);
    double found = stored ? get_strength(stored->descriptor.settings) : requested;
    if (!stored) {
        const Inspection texture = inspect_frame(
            get_texture_path({&get_variation_texture(), ""}, pattern_), CheckLevel::header);
        if (texture.metadata) found = get_strength(parse_json(texture.metadata->settings));
    }
    if (found == requested) return;
    throw InputError(
        "{} was baked with tile.variation = {}, not {}, and another variation moves the whole "
        "surface. Nothing was changed. To change it and keep the frames, add --overwrite --only "
        "variation.",
        pattern_.get_directory().string(), found, requested);
}

void Store::find_pending_textures() {
    using enum Inspection::State;
    for (const StaticTextureFile& file : descriptor_.static_textures) {
        if (run_.only && file.texture->map.name != *run_.only) continue;
        const std::filesystem::path path = get_texture_path(file, pattern_);
        const Inspection found = inspect_frame(path, CheckLevel::pixels);
        const bool is_same = found.metadata && matches_texture(*found.metadata, file);
        if (is_same && (found.state == valid || (found.state == edited && !run_.overwrite)))
            continue;
        if (!run_.overwrite && found.state == unreadable) {
            throw Failure("{} {}", path.string(), describe_read_error(found.error));
        }
        if (!run_.overwrite && (found.state == unrecognized || found.state == edited)) {
            throw InputError(
                "{} is not this bake's static texture. Nothing was changed. Move it away, or "
                "choose another "
                "output with -o.",
                path.string());
        }
        pending_textures_.push_back(&file);
    }
}

BakeDescriptor Store::merge_maps_on_disk(const DirectoryListing& listing) const {
    BakeDescriptor merged = descriptor_;
    for (const auto& [name, frames] : listing.frames) {
        const Map* map = find_sequence_map(name);
        for (const int frame : sample_frames(frames, default_sample_count, run_.frames)) {
            if (map == nullptr || map->fields.empty() || merged.has_map(map)) break;
            const Inspection found =
                inspect_frame(pattern_.get_path(name, frame), CheckLevel::header);
            if (!found.metadata || find_mismatch(found, name, found.metadata->frame, merged))
                continue;
            Json settings =
                merge_map_keys(merged.settings, parse_json(found.metadata->settings), *map);
            Json& names = settings["output"]["maps"] = Json::array();
            for (const Map& known : get_all_maps()) {
                if (&known == map || merged.has_map(&known)) names.push_back(known.name);
            }
            merged = BakeDescriptor(settings, merged.layers, merged.host_fields);
        }
    }
    return merged;
}

// Lock-free update: each run merges into the manifest that it reads, and retries if the file has
// changed before the rename. A run's frames exist before its last directory listing, so the last
// writer has seen all frames.
void Store::update_manifest(const DirectoryListing& listing) {
    const std::filesystem::path path = pattern_.get_manifest_path();
    BakeDescriptor descriptor = merge_maps_on_disk(listing);
    for (;;) {
        const std::optional<std::string> found = read_manifest_text(path);
        if (found != manifest_seen_) {
            require_not_superseded(found);
            if (const auto other = parse_matching_manifest(found);
                other && pattern_.is_numbered()) {
                run_.expected.add(other->frames);
                descriptor = merge_layers(
                    other->descriptor, merge_maps_on_disk(DirectoryListing(pattern_, descriptor_)));
            }
        }
        const std::string text =
            serialize_json(
                to_json({pattern_.format_name(), descriptor, run_.expected, statistics_}), 2) +
            "\n";
        if (text.size() > max_manifest_bytes) {
            throw InputError(
                "the manifest would be larger than {}. Bake fewer frames into each directory.",
                format_bytes(max_manifest_bytes));
        }
        manifest_seen_ = text;
        if (text == found) return;
        write_atomically(path, text, [&] {
            if (read_manifest_text(path) != found) return Commit::discard;
            return found ? Commit::replace : Commit::create;
        });
    }
}

void Store::claim_directory(const Json& statistics) {
    statistics_ = statistics;
    make_directory(pattern_.get_directory());
    update_manifest(listing_);
}

Commit Store::check_commit(const FrameFile& file) const {
    if (struct stat status{}; stat(pattern_.get_manifest_path().c_str(), &status) == 0) {
        const std::tuple stamp(status.st_ino, status.st_size, status.st_mtim.tv_sec,
                               status.st_mtim.tv_nsec);
        const std::scoped_lock lock(mutex_);
        if (stamp != manifest_checked_)
            require_not_superseded(read_manifest_text(pattern_.get_manifest_path()));
        manifest_checked_ = stamp;
    }
    if (run_.overwrite) return Commit::replace;
    const std::string& name = file.sequence->name;
    const Inspection found = inspect_file(name, file.frame, CheckLevel::length);
    if (const auto difference = find_mismatch(found, name, file.frame, descriptor_)) {
        throw make_superseded_error(pattern_.get_path(name, file.frame), difference->description);
    }
    if (found.state == Inspection::State::absent) return Commit::create;
    return found.state == Inspection::State::truncated ? Commit::replace : Commit::discard;
}

void Store::finish_run(const WarningCallback& warn) {
    std::set<int> missing;
    for (const int frame : pending_files_.empty() ? Frames{} : run_.frames) {
        for (const Sequence* run_sequence : sequences_) {
            const Sequence& sequence = *run_sequence;
            const Inspection found = inspect_file(sequence.name, frame, CheckLevel::length);
            if (const auto difference = find_mismatch(found, sequence.name, frame, descriptor_)) {
                throw make_superseded_error(pattern_.get_path(sequence.name, frame),
                                            difference->description);
            }
            if (found.is_missing()) missing.insert(frame);
        }
    }
    if (!missing.empty()) {
        throw Failure(
            "files of frames {} were deleted or truncated during the bake. Run the command again "
            "to bake them.",
            format_frames_briefly({missing.begin(), missing.end()}));
    }

    if (!pending_files_.empty()) listing_ = DirectoryListing(pattern_, descriptor_);
    if (run_.overwrite) {
        if (!warn_of_mixed_settings(listing_, warn) &&
            (had_other_settings_ || !stale_layers_.empty()))
            SolutionStore(pattern_, descriptor_).remove_stale();
    } else {
        for (const Conflict& conflict : find_conflicts(listing_, default_sample_count)) {
            if (is_blocking(conflict))
                throw make_superseded_error(conflict.path, conflict.difference.description);
        }
    }
    try {
        update_manifest(listing_);
    } catch (const WriteError&) {
        // A finished bake may be in a read-only archive, with the manifest of an earlier release.
        if (!pending_files_.empty()) throw;
    }
    remove_stale_temporaries(listing_);
}

bool Store::warn_of_mixed_settings(const DirectoryListing& listing,
                                   const WarningCallback& warn) const {
    if (!had_other_settings_ && find_conflicts(listing, default_sample_count).empty()) return false;
    const std::vector<Conflict> conflicts = find_conflicts(listing, max_sample_count);
    if (conflicts.empty()) return false;
    std::map<std::string, Frames> by_sequence;
    for (const Conflict& conflict : conflicts)
        by_sequence[conflict.sequence].push_back(conflict.frame);
    std::map<Frames, std::vector<std::string>> by_frames;
    for (const auto& [name, frames] : by_sequence) by_frames[frames].push_back(name);
    std::vector<std::string> parts;
    parts.reserve(by_frames.size());
    for (const auto& [frames, names] : by_frames) {
        parts.push_back(
            fmt::format("frames {} of {}", format_frames_briefly(frames), fmt::join(names, ", ")));
    }
    const bool is_sample = std::ranges::any_of(
        listing.frames, [](const auto& found) { return found.second.size() > max_sample_count; });
    warn(fmt::format(
        "the output now mixes two seas: {} differ from this run's{} ({} {}). Bake them with "
        "--overwrite too, or delete them.",
        fmt::join(parts, " and "), is_sample ? ", among others that `ocean-bake verify` lists" : "",
        conflicts.front().path.filename().string(), conflicts.front().difference.description));
    return true;
}

// Removes temporary files that killed runs left for these frames and the manifest. A run that is
// still alive notices, and writes its file again.
void Store::remove_stale_temporaries(const DirectoryListing& listing) const {
    const OutputPattern::Matcher match = pattern_.make_matcher(descriptor_.list_possible_names());
    for (const std::string& name : listing.temporary_files) {
        const std::string target = parse_temporary_name(name).value_or("");
        const auto found = match(target);
        const auto is_target = [&](const StaticTextureFile& file) {
            return target == get_texture_path(file, pattern_).filename();
        };
        if (found ? is_in_run(found->sequence, found->frame.value_or(0))
                  : target == pattern_.get_manifest_path().filename() ||
                        std::ranges::any_of(descriptor_.static_textures, is_target)) {
            std::error_code ignored;
            std::filesystem::remove(pattern_.get_directory() / name, ignored);
        }
    }
}

}  // namespace ocean
