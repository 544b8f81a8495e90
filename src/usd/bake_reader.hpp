// Reads a bake as a host does: its playable frames, its maps and its uniforms.
#pragma once

#include "shader_graph/graph.hpp"
#include "store/manifest.hpp"

namespace ocean {

class BakeReader {
public:
    using WarningCallback = std::function<void(const std::string&)>;

    using MapFilter = std::function<bool(const shader_graph::Resource& map)>;

    /// A map's files, as the shader graph samples them.
    struct Source {
        std::function<std::filesystem::path(int frame)> path;
        bool is_static = false;
        bool is_periodic = true;
        bool is_grey = false;
        /// For U, V and up: a channel, and the factor that gives metres.
        std::array<std::pair<int, double>, 3> components{{{0, 1}, {1, 1}, {2, 1}}};
    };

    /// `manifest` must have its host fields. Throws InputError if no frame is playable.
    BakeReader(Manifest manifest, const std::filesystem::path& path, const WarningCallback& warn);

    /// The frames that every map has; for a complete loop, one period.
    const Frames& get_frames() const { return frames_; }
    bool is_looping() const { return is_looping_; }
    /// The stored frame to show at `frame`. In a gap and beyond the ends, the nearest earlier
    /// frame, or the first.
    int resolve_frame(int frame) const;

    /// For shader_graph::specialise().
    /// Maps for which `is_omitted` is true count as absent.
    shader_graph::Configuration make_configuration(std::map<std::string, double> constant_inputs,
                                                   const MapFilter& is_omitted = {}) const;
    int count_layers() const { return static_cast<int>(layers_.size()); }
    const std::string& get_layer_name(int index) const {
        return manifest_.descriptor.layers[layers_[index]].name;
    }
    std::optional<Source> find_source(const shader_graph::Resource& map) const;
    shader_graph::Triple get_uniform(const shader_graph::Resource& uniform, int frame) const;

    /// The most that any point moves, in metres.
    double get_displacement_bound() const;
    const Json& get_json() const { return json_; }

private:
    const Json* find_entry(const shader_graph::Resource& map) const;
    Frames list_frames(const Sequence& sequence) const;
    double interpolate_statistic(const Json::json_pointer& name, int frame) const;
    double get_seconds(int frame) const;

    Manifest manifest_;
    OutputPattern pattern_;
    Json json_;
    std::vector<int> layers_;  ///< The manifest indices of the layers that are baked.
    Frames frames_;
    bool is_looping_ = false;
};

}  // namespace ocean
