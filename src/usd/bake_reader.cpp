#include "usd/bake_reader.hpp"

#include <cmath>

#include "base/angles.hpp"
#include "base/error.hpp"
#include "store/directory_listing.hpp"
#include "store/static_textures.hpp"

namespace ocean {
namespace {

shader_graph::Triple broadcast(double x) {
    return {x, x, x};
}

Frames intersect_frames(const Frames& a, const Frames& b) {
    Frames intersection;
    std::ranges::set_intersection(a, b, std::back_inserter(intersection));
    return intersection;
}

// Returns the index of the segment, and as a fraction how far the frame is from one of them to the
// next.
template <class FrameOf>
std::pair<std::size_t, double> find_segment(const Json& keys, int frame, const FrameOf& get_frame) {
    const auto after =
        std::upper_bound(keys.begin() + 1, keys.end() - 1, frame,
                         [&](int now, const Json& key) { return now < get_frame(key); });
    const double start = get_frame(*(after - 1));
    return {after - keys.begin() - 1, (frame - start) / (get_frame(*after) - start)};
}

}  // namespace

BakeReader::BakeReader(Manifest manifest, const std::filesystem::path& path,
                       const WarningCallback& warn)
    : manifest_(std::move(manifest)),
      pattern_(get_output_pattern(manifest_, path)),
      json_(to_json(manifest_)) {
    const BakeDescriptor& descriptor = manifest_.descriptor;
    if (!descriptor.has_map(find_map("displacement")) && !descriptor.has_map(find_map("height")))
        throw InputError("{} has no displacement map. Run the bake again with --maps displacement.",
                         path.string());
    for (const StaticTextureFile& file : descriptor.static_textures) {
        if (inspect_frame(get_texture_path(file, pattern_), CheckLevel::length).metadata) continue;
        throw InputError("{} is missing. Run the bake again.",
                         get_texture_path(file, pattern_).string());
    }

    // By layer, with the cascades first.
    std::map<int, Frames> complete;
    Frames partial;
    for (const Sequence& sequence : descriptor.sequences) {
        if (sequence.map->name == "jacobian") continue;
        const Frames found = list_frames(sequence);
        complete[sequence.layer] = complete.contains(sequence.layer)
                                       ? intersect_frames(complete[sequence.layer], found)
                                       : found;
        partial = merge_frames(partial, found);
    }
    frames_ = complete[-1];
    for (int layer = 0; layer < std::ssize(descriptor.layers); ++layer) {
        if (complete[layer].empty()) {
            warn(fmt::format("the layer {} is not baked, and is left out. Run the bake again.",
                             descriptor.layers[layer].name));
        } else {
            layers_.push_back(layer);
            frames_ = intersect_frames(frames_, complete[layer]);
        }
    }
    if (frames_.empty())
        throw InputError("no frame beside {} has all its maps. Run the bake again.", path.string());

    const int loop = json_["loop_frames"];
    for (auto first = frames_.begin(); loop > 0 && frames_.end() - first >= loop; ++first) {
        if (first[loop - 1] - *first != loop - 1) continue;
        frames_ = Frames(first, first + loop);
        is_looping_ = true;
        return;
    }
    if (loop > 0 || partial.back() - partial.front() + 1LL > std::ssize(frames_)) {
        warn(fmt::format(
            "all maps exist on only some frames ({}), so the sea is static on the others{}.",
            format_frames_briefly(frames_), loop > 0 ? " and does not loop" : ""));
    }
}

Frames BakeReader::list_frames(const Sequence& sequence) const {
    Frames found;
    for (const auto& [name, numbers] :
         DirectoryListing(pattern_, std::vector{sequence.name}).frames) {
        for (const int index : numbers) {
            const Inspection file =
                inspect_frame(pattern_.get_path(sequence.name, index), CheckLevel::length);
            if (!file.metadata || file.state == Inspection::State::truncated) continue;
            const int frame = pattern_.is_numbered() ? index : file.metadata->frame;
            if (!find_mismatch(file, sequence.name, frame, manifest_.descriptor))
                found.push_back(frame);
        }
    }
    return found;
}

int BakeReader::resolve_frame(int frame) const {
    const auto count = std::ssize(frames_);
    if (is_looping_) return frames_[((1LL * frame - frames_.front()) % count + count) % count];
    return *std::prev(std::upper_bound(frames_.begin() + 1, frames_.end(), frame));
}

shader_graph::Configuration BakeReader::make_configuration(
    std::map<std::string, double> constant_inputs, const MapFilter& is_omitted) const {
    constant_inputs.insert(
        {{"filters", 0}, {"shades", 1}, {"wild", 1}, {"jitter", 0.5}, {"contact", 0}});
    return {static_cast<int>(json_["cascades"].size()), static_cast<int>(layers_.size()),
            [this, is_omitted](const shader_graph::Resource& map) {
                return find_source(map) && !(is_omitted && is_omitted(map));
            },
            std::move(constant_inputs)};
}

const Json* BakeReader::find_entry(const shader_graph::Resource& map) const {
    // These only stand in for the other.
    for (const auto& [fallback, preferred] :
         {std::pair("height", "displacement"), {"foam", "whitecaps"}}) {
        if (map.name == fallback && find_entry({map.owner, map.index, preferred}) != nullptr)
            return nullptr;
    }
    const bool is_layer = map.owner == "layer";
    for (const Json& entry :
         (is_layer ? json_["layers"][layers_[map.index]] : json_)["sequences"]) {
        if (entry["map"] == map.name && (is_layer || entry["cascade"] == map.index)) return &entry;
    }
    return nullptr;
}

std::optional<BakeReader::Source> BakeReader::find_source(const shader_graph::Resource& map) const {
    if (map.owner == "bake") {
        for (const StaticTextureFile& file : manifest_.descriptor.static_textures) {
            if (file.texture->map.name == map.name)
                return Source{[path = get_texture_path(file, pattern_)](int) { return path; },
                              true};
        }
        return std::nullopt;
    }
    const Json* entry = find_entry(map);
    if (entry == nullptr) return std::nullopt;
    return Source{[this, name = entry->at("name").get<std::string>()](int frame) {
                      return pattern_.get_path(name, resolve_frame(frame));
                  },
                  false, map.owner != "layer", entry->at("channels") == "Y",
                  entry->at("components")};
}

double BakeReader::interpolate_statistic(const Json::json_pointer& name, int frame) const {
    const Json& state = json_["sea_state"];
    if (!state.contains("keys") || state["keys"].size() < 2) return state.value(name, 0.0);
    const Json& keys = state["keys"];
    const auto [before, fraction] =
        find_segment(keys, frame, [](const Json& key) { return key["frame"].get<double>(); });
    const double t = std::clamp(fraction, 0.0, 1.0);
    return std::lerp(keys[before].value(name, 0.0), keys[before + 1].value(name, 0.0),
                     t * t * (3 - 2 * t));
}

double BakeReader::get_seconds(int frame) const {
    const Json& clock = json_["clock"];
    const auto [before, fraction] =
        find_segment(clock, frame, [](const Json& key) { return key[0].get<double>(); });
    return std::lerp(clock[before][1].get<double>(), clock[before + 1][1].get<double>(), fraction);
}

shader_graph::Triple BakeReader::get_uniform(const shader_graph::Resource& uniform,
                                             int frame) const {
    using Pointer = Json::json_pointer;
    const std::string& name = uniform.name;
    if (uniform.owner == "layer") {
        const LayerDescriptor& layer = manifest_.descriptor.layers[layers_[uniform.index]];
        if (uniform.map.empty()) return broadcast(layer.wavelengths[name == "longest" ? 0 : 1]);
        const auto [u_min, v_min, u_max, v_max] =
            layer.find_grid(*find_map(uniform.map))->get_window(resolve_frame(frame));
        return name == "window_low" ? shader_graph::Triple{u_min, v_min, 0}
                                    : shader_graph::Triple{u_max - u_min, v_max - v_min, 1};
    }
    const Json& cascade = json_["cascades"][uniform.index];
    const Json& state = json_["sea_state"];
    const double size = cascade["tile_size"];
    const double peak = state["peak_wavelength"];
    if (name == "tile_size") return broadcast(size);
    if (name == "texel") return broadcast(size / cascade["resolution"].get<double>());
    if (name == "shortest") return broadcast(cascade["wavelengths"][1]);
    if (name == "longest")
        return broadcast(std::min(cascade["wavelengths"][0].get<double>(),
                                  uniform.index == 0 && peak > 0 ? peak : size));
    if (name == "slope_variance") {
        // Format 1 has only their sum.
        return broadcast(
            state.contains("slope_variances")
                ? interpolate_statistic(Pointer("/slope_variances") / uniform.index, frame)
                : state["baked_slope_variance"].get<double>() /
                      static_cast<double>(json_["cascades"].size()));
    }
    if (name == "variation_tiles") return broadcast(variation_tiles);
    if (name == "downwind")
        return {std::cos(to_radians(json_["downwind"])), std::sin(to_radians(json_["downwind"])),
                0};
    if (name == "seconds") return broadcast(get_seconds(frame));
    if (name == "loop_seconds")
        return broadcast(get_seconds(json_["loop_frames"]) - get_seconds(0));
    if (name == "wind_speed") return broadcast(json_["look"]["wind_speed"]);
    return broadcast(
        interpolate_statistic(Pointer() / (name == "wave_height" ? "baked_height" : name), frame));
}

double BakeReader::get_displacement_bound() const {
    double bound = json_["displacement_bound"];
    for (const int layer : layers_) bound += manifest_.descriptor.layers[layer].displacement_bound;
    return bound;
}

}  // namespace ocean
