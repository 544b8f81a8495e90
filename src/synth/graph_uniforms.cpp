#include "synth/graph_uniforms.hpp"

#include <stdexcept>

namespace ocean {

glm::dvec3 get_uniform_value(const shader_graph::Resource& uniform, const Sea& sea,
                             std::span<const Layer> layers, int frame,
                             const std::function<const SeaState&()>& get_state) {
    const std::string& name = uniform.name;
    const auto make_scalar = [](double x) { return glm::dvec3(x, 0, 0); };
    if (uniform.owner == "layer") {
        const Layer& layer = layers[uniform.index];
        if (uniform.map.empty()) return make_scalar(layer.wavelengths[name == "longest" ? 0 : 1]);
        const Window window =
            layer.find_grid(*find_map(uniform.map == "slope" ? "normal" : uniform.map))
                ->get_window(frame);
        if (name == "window_low") return {window[0], window[1], 0};
        return {window[2] - window[0], window[3] - window[1], 1};
    }
    const Cascade& cascade = sea.cascades.at(uniform.index);
    if (name == "tile_size") return make_scalar(cascade.size);
    if (name == "texel") return make_scalar(cascade.size / cascade.resolution);
    if (name == "longest") return make_scalar(cascade.get_max_wavelength());
    if (name == "shortest") return make_scalar(cascade.get_min_wavelength());
    if (name == "slope_variance") return make_scalar(get_state().slope_variances.at(uniform.index));
    if (name == "variation_tiles") return make_scalar(variation_tiles);
    if (name == "downwind")
        return {std::cos(sea.get_roughest_parameters().get_downwind()),
                std::sin(sea.get_roughest_parameters().get_downwind()), 0};
    if (name == "seconds")
        return make_scalar(sea.clock.get_instant(frame).time * sea.clock.get_unit_seconds());
    if (name == "loop_seconds")
        return make_scalar(sea.clock.is_looping() ? sea.clock.get_unit_seconds() : 0);
    if (name == "wind_speed") return make_scalar(sea.get_roughest_parameters().wind);
    if (name == "wave_height") return make_scalar(get_state().baked_height);
    if (name == "foam_coverage") return make_scalar(get_state().foam_coverage);
    if (name == "roughness")
        return make_scalar(std::pow(get_state().unresolved_slope_variance, 0.25));
    throw std::logic_error("no uniform is named " + name);
}

}  // namespace ocean
