// A kind of layer that no host knows: a hump that slides along U. With it in place of the real
// kinds, the program is built a second time. The variable HUMP holds its height, and there is none
// without.
#include <numbers>

#include "base/text.hpp"
#include "platform/environment.hpp"
#include "synth/layer.hpp"

namespace ocean {
namespace {

constexpr int width = 64;
constexpr int height = 32;

// From 1 in the middle to 0 at a texel from the edge.
double compute_bell(double texel, int count) {
    return std::pow(std::sin(std::numbers::pi * std::clamp((texel - 1) / (count - 3), 0.0, 1.0)),
                    2);
}

double compute_value(const Map& map, int channel, double hump, double fraction) {
    if (map.name == "displacement") return channel == 2 ? hump * fraction : 0;
    if (map.name == "shelter") return channel == 0 ? fraction : 0;
    return 0.5 * fraction;
}

void render(const Map& map, float hump, Planes channels) {
    for (int channel = 0; channel < map.count_channels(); ++channel) {
        std::vector<float> values;
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width; ++column)
                values.push_back(to_float(compute_value(
                    map, channel, hump, compute_bell(column, width) * compute_bell(row, height))));
        }
        const gl::Buffer plane(values.size());
        plane.upload(values);
        channels[channel].copy(plane, 0, values.size());
    }
}

}  // namespace

std::vector<Layer> make_layers(const Preset& /*preset*/, const Sea& /*sea*/) {
    const std::optional<std::string> hump = get_environment_variable("HUMP");
    if (!hump) return {};
    const LayerGrid sheet{
        {find_map("displacement"), find_map("foam"), find_map("whitecaps"), &get_shelter_map()},
        width,
        height,
        [](int frame) { return Window{10.0 * frame, 20, 10.0 * frame + 80, 60}; }};
    const auto start = [](Synthesizer&, const Solution& solution) -> Layer::Renderer {
        return [top = solution.at(0)](const Map& map, int, Planes channels) {
            render(map, top, channels);
        };
    };
    // DRIFT stands for a machine that would solve it differently.
    const auto solve = [hump](Synthesizer&, int, const ProgressCallback&) {
        return Solution{std::stof(*hump) +
                        std::stof(get_environment_variable("DRIFT").value_or("0"))};
    };
    return {{{"hump", "/hump", *hump, {sheet}, {1e4, 5}, 9}, start, solve}};
}

}  // namespace ocean
