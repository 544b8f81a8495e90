#include "pack/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace ocean {

void add_to_cell(const Image& atlas, const AtlasGrid& grid, int index, const Image& tile,
                 float weight) {
    const int factor = tile.width / grid.resolution;
    const auto wrap_texel = [&](int texel) {
        return (texel - grid.gutter + grid.resolution) % grid.resolution * factor;
    };
    const float texel_weight = weight / static_cast<float>(factor * factor);
    for (std::size_t channel = 0; channel < atlas.channels.size(); ++channel) {
        for (int y = 0; y < grid.get_cell_size() * factor; ++y) {
            const float* source = &tile.at(channel, 0, wrap_texel(y / factor) + y % factor);
            float* target = &atlas.at(channel, index % grid.columns * grid.get_cell_size(),
                                      index / grid.columns * grid.get_cell_size() + y / factor);
            for (int x = 0; x < grid.get_cell_size(); ++x) {
                for (const float value : std::span(source + wrap_texel(x), factor))
                    target[x] += texel_weight * value;
            }
        }
    }
}

std::vector<Range> normalize_channels(const Image& atlas) {
    std::vector<Range> ranges;
    for (const Image::Channel& channel : atlas.channels) {
        const std::span values(channel.values, std::size_t{1} * atlas.width * atlas.height);
        const auto [minimum, maximum] = std::ranges::minmax(values);
        const float step = std::max(maximum - minimum, 1e-6F) / (minimum == 0 ? 255.0F : 254.0F);
        const float low = step * std::floor(minimum / step);
        for (float& value : values) value = (value - low) / (255 * step);
        ranges.push_back({low, low + 255 * step});
    }
    return ranges;
}

}  // namespace ocean
