#include "pack/pack.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "output/exr_encoder.hpp"
#include "output/png.hpp"
#include "pack/atlas.hpp"
#include "settings/values.hpp"
#include "store/static_textures.hpp"
#include "store/verify.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

constexpr int pack_version = 1;
/// Protects three mip levels.
constexpr int gutter = 4;
/// What phones can take, and what any GPU can.
constexpr int default_atlas_size = 4096;
constexpr int max_atlas_size = 16384;

// Blending between 22 frames to a peak period misses the surface by under 1% of its height. A
// count that divides the loop needs no blending here.
int choose_frame_count(int loop, double periods) {
    const int required =
        static_cast<int>(std::clamp<double>(std::ceil(22 * periods), std::min(loop, 16), loop));
    for (int count = required; 4 * count <= 5 * required; ++count) {
        if (loop % count == 0) return count;
    }
    return required;
}

class Packer {
public:
    Packer(const PackRequest& request, const fs::path& path)
        : request_(request),
          manifest_(read_manifest(path)),
          pattern_(get_output_pattern(manifest_, path)) {
        const Json& time = manifest_.descriptor.settings.at("time");
        loop_ = time.value("loop_frames", 0);
        if (loop_ == 0) {
            throw InputError(
                "{} does not loop, and a pack must. Bake it again with a loop's length, as in "
                "--set time.loop_frames=300.",
                path.string());
        }
        first_ = manifest_.frames.requested.empty() ? 1 : manifest_.frames.requested.front();
        const Frames frames = parse_frames(fmt::format("{}-{}", first_, first_ + loop_ - 1));
        if (const VerifyReport report = verify_bakes(path, frames, {}, request.threads).front();
            !report.errors.empty()) {
            const FileError& error = report.errors.front();
            throw Failure(
                "the loop is incomplete: {} {}. Run the bake again with: {}-f {}",
                error.file.string(), error.reason,
                report.list_failed_frames(FileError::Kind::missing) ==
                            report.list_failed_frames() &&
                        !report.list_failed_frames().empty()
                    ? ""
                    : "--overwrite ",
                format_frames(report.list_failed_frames().empty() ? frames
                                                                  : report.list_failed_frames()));
        }
        seconds_ = loop_ / value::make_frame_rate_type().read(time.at("fps")).to_double();
        const double period = manifest_.statistics.at("sea_state").value("peak_period", 0.0);
        const double periods = period > 0 ? seconds_ * time.value("speed", 1.0) / period : 0;
        count_ = request.frames.value_or(choose_frame_count(loop_, periods));
        if (count_ > loop_)
            throw InputError("--frames cannot be {}: the loop has {}.", count_, loop_);
        columns_ = static_cast<int>(std::ceil(std::sqrt(count_)));
        if (count_ < 10 * periods) {
            request.warn(fmt::format(
                "the pack has {:.2g} frames to a peak period, so its waves will pulse. {}",
                count_ / periods,
                count_ < loop_ ? "Leave --frames out." : "Bake with a higher time.fps."));
        }
        for (const LayerDescriptor& layer : manifest_.descriptor.layers) {
            request.warn(fmt::format("a pack holds only what tiles, so the layer {} is left out.",
                                     layer.name));
        }
        const Sequence& largest = manifest_.descriptor.sequences.front();
        const int side = make_grid(largest).resolution;
        const double texels = side *
                              manifest_.statistics.at("sea_state").value("peak_wavelength", 0.0) /
                              largest.tile_size;
        if (!request.resolution && side < largest.width && texels < 16) {
            request.warn(
                fmt::format("{} frames fit an atlas of {} only at {} texels to a side, which blurs "
                            "the main waves. Bake a shorter loop, or raise -r.",
                            count_, default_atlas_size, side));
        }
    }

    Json run() {
        const Json& output = manifest_.descriptor.settings.at("output");
        Json json{{"pack_version", pack_version},
                  {"generator", "ocean-bake " OCEAN_BAKE_VERSION},
                  {"frames", count_},
                  {"first_frame", first_},
                  {"loop_seconds", seconds_},
                  {"columns", columns_},
                  {"rows", columns_},
                  {"gutter", gutter},
                  {"axes", output.at("axes")},
                  {"units", output.at("units")},
                  {"atlases", Json::array()},
                  {"stills", Json::array()}};
        json.update(manifest_.statistics);
        std::vector<std::function<Writer()>> jobs;
        for (const Sequence& sequence : manifest_.descriptor.sequences) {
            if (!sequence.is_periodic()) continue;
            const AtlasGrid grid = make_grid(sequence);
            json["atlases"].push_back({{"name", sequence.name},
                                       {"map", sequence.map->name},
                                       {"cascade", sequence.cascade},
                                       {"file", get_file_name(sequence.name)},
                                       {"tile_size", sequence.tile_size},
                                       {"resolution", grid.resolution},
                                       {"side", grid.get_side()}});
            jobs.emplace_back([&, grid, i = jobs.size()] {
                return encode_image(json["atlases"][i], make_atlas(sequence, grid));
            });
        }
        for (const StaticTextureFile& file : manifest_.descriptor.static_textures) {
            const std::size_t i = json["stills"].size();
            json["stills"].push_back({{"name", file.texture->map.name},
                                      {"file", get_file_name(file.texture->map.name)},
                                      {"side", file.texture->resolution}});
            if (file.texture == &get_variation_texture())
                json["stills"][i]["tiles"] = variation_tiles;
            jobs.emplace_back([&, i] {
                return encode_image(json["stills"][i],
                                    read_frame(get_texture_path(file, pattern_)));
            });
        }

        const std::set<std::string> previous = list_replaceable_files(json);
        std::vector<Writer> writers(jobs.size());
        for_each_parallel(request_.threads, jobs.size(),
                          [&](std::size_t i) { writers[i] = jobs[i](); });
        replace_files(previous, json, writers);
        return json;
    }

private:
    /// Writes one encoded file, as write_atomically() does.
    using Writer = std::function<void(const CommitCheck&)>;

    std::string get_file_name(std::string_view name) const {
        return fmt::format("{}.{}", name, request_.as_exr ? "exr" : "png");
    }

    AtlasGrid make_grid(const Sequence& sequence) const {
        AtlasGrid grid{columns_,
                       std::min(sequence.width, request_.resolution.value_or(max_resolution)),
                       gutter};
        while (!request_.resolution && grid.get_side() > default_atlas_size &&
               grid.resolution > min_resolution)
            grid.resolution /= 2;
        if (grid.get_side() > max_atlas_size) {
            throw InputError(
                "the atlas of {} would be {} texels wide, and GPUs take up to {}. Lower -r or "
                "--frames.",
                sequence.name, grid.get_side(), max_atlas_size);
        }
        return grid;
    }

    static std::set<std::string> list_files(const Json& pack) {
        std::set<std::string> files{"pack.json"};
        for (const char* list : {"atlases", "stills", "unfinished"}) {
            for (const Json& entry : pack.value(list, Json::array())) {
                if (entry.contains("file")) files.insert(entry["file"].get<std::string>());
            }
        }
        return files;
    }

    // Those of an earlier pack. Throws if any other file is in the way.
    std::set<std::string> list_replaceable_files(const Json& json) const {
        const Json previous =
            parse_json(read_manifest_text(request_.directory / "pack.json").value_or(""));
        std::set<std::string> replaceable =
            previous.contains("pack_version") ? list_files(previous) : std::set<std::string>();
        for (const std::string& name : list_files(json)) {
            std::error_code ignored;
            const fs::path path = request_.directory / name;
            if (fs::exists(path, ignored) &&
                (!replaceable.contains(name) || fs::is_directory(path, ignored))) {
                throw InputError(
                    "{} is not part of a pack. Move it away, or choose another directory with -o.",
                    path.string());
            }
        }
        return replaceable;
    }

    // No file is renamed before all are written. During the renames, pack.json has no ranges that
    // could be applied to the wrong atlas.
    void replace_files(const std::set<std::string>& previous, const Json& json,
                       const std::vector<Writer>& writers) const {
        const fs::path index = request_.directory / "pack.json";
        const std::set<std::string> required = list_files(json);
        Json unfinished{{"pack_version", pack_version}};
        for (const auto& names : {required, previous}) {
            for (const std::string& name : names)
                unfinished["unfinished"].push_back({{"file", name}});
        }
        const std::function<Commit(std::size_t)> write_from = [&](std::size_t i) {
            if (i == writers.size()) {
                write_atomically(index, serialize_json(unfinished));
            } else {
                writers[i]([&] { return write_from(i + 1); });
            }
            return Commit::replace;
        };
        make_directory(request_.directory);
        write_atomically(index, serialize_json(json, 2) + "\n", [&] { return write_from(0); });
        for (const std::string& name : previous) {
            std::error_code ignored;
            if (!required.contains(name) && fs::path(name).filename() == name)
                fs::remove(request_.directory / name, ignored);
        }
    }

    Image make_atlas(const Sequence& sequence, const AtlasGrid& grid) const {
        Image atlas =
            Image::make_blank(grid.get_side(), grid.get_side(), sequence.map->get_channel_names());
        for (int index = 0; index < count_; ++index) {
            const auto [quotient, remainder] = std::div(1LL * index * loop_, 1LL * count_);
            const float weight = static_cast<float>(remainder) / static_cast<float>(count_);
            const auto frame = [&](long long offset) {
                return read_frame(
                    pattern_.get_path(sequence.name, first_ + static_cast<int>(offset % loop_)));
            };
            add_to_cell(atlas, grid, index, frame(quotient), 1 - weight);
            if (remainder > 0) add_to_cell(atlas, grid, index, frame(quotient + 1), weight);
        }
        return atlas;
    }

    Writer encode_image(Json& entry, const Image& image) const {
        const fs::path path = request_.directory / entry["file"].get<std::string>();
        const std::string channels = image.channels.size() == 1 ? "Y" : "RGB";
        entry["channels"] = channels;
        for (const auto [low, high] : request_.as_exr ? std::vector<Range>(channels.size(), {0, 1})
                                                      : normalize_channels(image)) {
            entry["low"].push_back(low);
            entry["high"].push_back(high);
        }
        if (!request_.as_exr) {
            return [path, bytes = encode_png(image)](const CommitCheck& check) {
                write_atomically(path, bytes, check);
            };
        }
        const auto encoder = std::make_shared<ExrEncoder>();
        const EncodedImage encoded =
            encoder->encode({image.width, image.height, channels, PixelType::half}, image);
        // The encoder owns the encoded bytes.
        return [path, encoder, encoded](const CommitCheck& check) {
            write_exr(path, encoded, {format_version, "pack", 0, "{}"}, {1, 1}, check);
        };
    }

    const PackRequest& request_;
    Manifest manifest_;
    OutputPattern pattern_;
    int loop_ = 0;
    int first_ = 1;
    double seconds_ = 0;
    int count_ = 0;
    int columns_ = 0;
};

}  // namespace

Json write_pack(const PackRequest& request) {
    return Packer(request, find_manifest(request.bake)).run();
}

}  // namespace ocean
