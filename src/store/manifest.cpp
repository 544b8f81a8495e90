#include "store/manifest.hpp"

#include <fstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "output/exr_layout.hpp"
#include "settings/keys.hpp"
#include "settings/values.hpp"
#include "store/static_textures.hpp"

namespace ocean {
namespace {

constexpr std::array statistic_fields{"sea_state", "displacement_bound"};

ExpectedFrames read_expected_frames(const Json& manifest) {
    ExpectedFrames expected;
    if (manifest.contains("frames_asked")) {
        expected.add({parse_frames(manifest["frames_asked"].get<std::string>()),
                      manifest.at("frame_spans")});
        return expected;
    }
    // Format 1 has the preset's frames alone, and gives the default ones where it names none.
    const Json& time = manifest.at("settings").at("time");
    Settings defaults;
    defaults.loop_frames = time.value("loop_frames", 0);
    const Frames frames = parse_frames(time.at("frames").get<std::string>());
    if (frames != get_frames(defaults)) expected.add(frames);
    return expected;
}

Json describe_sequence(const Sequence& sequence, const BakeDescriptor& descriptor,
                       const OutputPattern& pattern) {
    const Json& output = descriptor.settings["output"];
    Settings format;
    for (const char* key : {"axes", "units"})
        set_value(format, fmt::format("output.{}", key), output[key]);
    // A single channel counts as up.
    Json components{{0, 0}, {0, 0}, {0, 0}};
    int channel = 0;
    for (const Axis axis : list_axes(*sequence.map, format.axes, format.units)) {
        components[sequence.map->count_channels() == 1 ? 2 : axis.plane] = {channel++,
                                                                            1.0 / axis.factor};
    }
    Json json{{"name", sequence.name},
              {"map", sequence.map->name},
              {"pattern", pattern.format_name(sequence.name)}};
    if (sequence.is_periodic()) {
        json.update({{"cascade", sequence.cascade},
                     {"tile_size", sequence.tile_size},
                     {"resolution", sequence.width}});
    } else {
        const LayerDescriptor& layer = descriptor.layers[sequence.layer];
        json.update({{"sheet", layer.find_grid(*sequence.map) - layer.grids.data()},
                     {"resolution", {sequence.width, sequence.height}}});
    }
    json.update({{"channels", sequence.map->get_channel_names()},
                 {"axes", output["axes"]},
                 {"units", output["units"]},
                 {"components", components},
                 {"identity", compute_text_digest(descriptor.format_header(sequence))}});
    return json;
}

Json describe_layer(const LayerDescriptor& layer, const Frames& frames) {
    Json json{{"name", layer.name},
              {"keys", layer.settings_pointer},
              {"digest", layer.digest},
              {"wavelengths", layer.wavelengths},
              {"displacement_bound", layer.displacement_bound}};
    for (const LayerGrid& layer_grid : layer.grids) {
        Json& entry = json["sheets"].emplace_back(
            Json{{"resolution", {layer_grid.width, layer_grid.height}}});
        for (const Map* map : layer_grid.maps) entry["maps"].push_back(map->name);
        // Appended, since looking each frame up in an ordered object takes long.
        Json::object_t windows;
        for (const int frame : frames.empty() ? Frames{1} : frames) {
            const Json window = layer_grid.get_window(frame);
            if (windows.empty() || windows.back().second != window)
                windows.emplace_back(std::to_string(frame), window);
        }
        entry["windows"] = std::move(windows);
    }
    return json;
}

LayerDescriptor read_layer(const Json& json) {
    LayerDescriptor layer{json.at("name"),        json.at("keys"),
                          json.at("digest"),      {},
                          json.at("wavelengths"), json.at("displacement_bound")};
    for (const Json& entry : json.at("sheets")) {
        std::map<int, Window> windows;
        for (const auto& item : entry.at("windows").items())
            windows[std::stoi(item.key())] = item.value();
        if (windows.empty()) throw InputError("a layer has no window");
        LayerGrid& layer_grid = layer.grids.emplace_back(LayerGrid{
            {}, entry.at("resolution").at(0), entry.at("resolution").at(1), [windows](int frame) {
                return std::prev(windows.upper_bound(std::max(frame, windows.begin()->first)))
                    ->second;
            }});
        for (const Json& name : entry.at("maps")) {
            if (const Map* map = find_map(name.get<std::string>())) layer_grid.maps.push_back(map);
        }
    }
    return layer;
}

}  // namespace

Json::json_pointer get_layer_bound_key(const LayerDescriptor& layer) {
    return Json::json_pointer("/layer_bounds") / (layer.name + " " + layer.digest);
}

Json to_json(const Manifest& manifest) {
    const Json& settings = manifest.descriptor.settings;
    const OutputPattern pattern(manifest.pattern);
    Json json{{"format_version", format_version},
              {"generator", "ocean-bake " OCEAN_BAKE_VERSION},
              {"pattern", manifest.pattern},
              {"frames_per_second",
               value::make_frame_rate_type().read(settings["time"]["fps"]).to_double()},
              {"frames_asked", format_frames(manifest.frames.requested)},
              {"frame_spans", manifest.frames.spans},
              {"sequences", Json::array()}};
    json["layers"] = Json::array();
    for (const LayerDescriptor& layer : manifest.descriptor.layers) {
        Json& entry = json["layers"].emplace_back(describe_layer(layer, manifest.frames.requested));
        if (const auto key = get_layer_bound_key(layer); manifest.statistics.contains(key))
            entry["displacement_bound"] = manifest.statistics[key];
    }
    for (const Sequence& sequence : manifest.descriptor.sequences) {
        (sequence.is_periodic() ? json : json["layers"][sequence.layer])["sequences"].push_back(
            describe_sequence(sequence, manifest.descriptor, pattern));
    }
    json["stills"] = Json::array();
    for (const StaticTextureFile& file : manifest.descriptor.static_textures) {
        Json& entry =
            json["stills"].emplace_back(Json{{"name", file.texture->map.name},
                                             {"file", get_texture_path(file, pattern).filename()},
                                             {"resolution", file.texture->resolution}});
        if (file.texture == &get_variation_texture()) entry["tiles"] = variation_tiles;
    }
    if (!manifest.descriptor.host_fields.is_null()) json.update(manifest.descriptor.host_fields);
    if (!manifest.statistics.is_null()) json.update(manifest.statistics);
    json.erase("layer_bounds");
    json["settings"] = settings;
    return json;
}

Manifest parse_manifest(const std::string& text, const std::filesystem::path& name) {
    const Json json = parse_json(text);
    if (!json.contains("format_version") || !json["format_version"].is_number_unsigned()) {
        throw InputError(
            "{} is not a manifest of ocean-bake. A bake writes its manifest anew if that is "
            "missing.",
            name.string());
    }
    if (json["format_version"] > format_version) {
        throw InputError(
            "{} has format version {}, and this ocean-bake reads up to {}. Upgrade it.",
            name.string(), serialize_json(json["format_version"]), format_version);
    }
    try {
        std::vector<LayerDescriptor> layers;
        for (const Json& layer : json.value("layers", Json::array()))
            layers.push_back(read_layer(layer));
        Manifest manifest{json.at("pattern"),
                          BakeDescriptor(json.at("settings"), layers),
                          read_expected_frames(json),
                          {}};
        for (const char* field : {"loop_frames", "clock", "downwind", "look", "cascades"}) {
            if (json.contains(field)) manifest.descriptor.host_fields[field] = json[field];
        }
        if (manifest.descriptor.sequences.empty()) throw InputError("it names no map");
        for (const char* field : statistic_fields) manifest.statistics[field] = json.at(field);
        for (const LayerDescriptor& layer : layers)
            manifest.statistics[get_layer_bound_key(layer)] = layer.displacement_bound;
        return manifest;
    } catch (const std::exception& error) {
        throw InputError(
            "{} is damaged ({}). Delete it and run the bake again, which writes it anew.",
            name.string(), error.what());
    }
}

std::optional<std::string> read_manifest_text(const std::filesystem::path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found) return std::nullopt;
    if (!error &&
        (!fs::is_regular_file(path, error) || fs::file_size(path, error) > max_manifest_bytes)) {
        return "";
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Failure("{} {}", path.string(), describe_read_error(errno));
    return std::string(std::istreambuf_iterator<char>(file), {});
}

std::filesystem::path find_manifest(const std::filesystem::path& bake) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(bake, ignored)) return bake;
    if (std::filesystem::exists(bake / "ocean.json", ignored)) return bake / "ocean.json";
    throw InputError("{} has no ocean.json. Bake into it first, or name the bake's own .json file.",
                     bake.string());
}

Manifest read_manifest(const std::filesystem::path& path) {
    const std::optional<std::string> text = read_manifest_text(path);
    if (!text) throw InputError("{}: {}", path.string(), describe_read_error(ENOENT));
    return parse_manifest(*text, path);
}

OutputPattern get_output_pattern(const Manifest& manifest, const std::filesystem::path& path) {
    return OutputPattern(path.parent_path() / std::filesystem::path(manifest.pattern).filename());
}

}  // namespace ocean
