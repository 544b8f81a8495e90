#include <fmt/format.h>

#include <algorithm>

#include "foam/grids.hpp"
#include "gl/context.hpp"
#include "preview/drawing.hpp"
#include "preview/views.hpp"

namespace ocean {
namespace {

constexpr int margin = 8;
constexpr int default_panel_size = 384;

// The mean of the texels under each pixel of one tile drawn `side` pixels wide.
std::vector<glm::vec3> downsample_planes(std::span<const gl::Buffer> planes, int size, int side) {
    std::vector<glm::vec3> pixels;
    const auto first = [&](int pixel) { return pixel * size / side; };
    const auto end = [&](int pixel) { return std::max(first(pixel + 1), first(pixel) + 1); };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            glm::vec3 sum(0);
            for (int row = first(y); row < end(y); ++row) {
                for (int texel = row * size + first(x); texel < row * size + end(x); ++texel) {
                    for (int c = 0; c < 3; ++c) sum[c] += planes[c % planes.size()].data()[texel];
                }
            }
            pixels.push_back(sum / static_cast<float>((end(y) - first(y)) * (end(x) - first(x))));
        }
    }
    return pixels;
}

// Foam and spray are drawn from black. The others are drawn about their mean, which is mid-grey,
// with three standard deviations to black and white.
void normalize_contrast(std::vector<glm::vec3>& pixels, const Map& map) {
    const auto count = static_cast<double>(pixels.size());
    glm::dvec3 mean(0);
    double variance = 0;
    for (const glm::dvec3 pixel : pixels) mean += pixel / count;
    for (const glm::dvec3 pixel : pixels) {
        variance += glm::dot(pixel - mean, pixel - mean) / (3 * count);
    }
    const auto range = static_cast<float>(6 * std::sqrt(variance) + 1e-12);
    for (glm::vec3& pixel : pixels) {
        pixel = map.has_trait(Map::foam) ? glm::sqrt(glm::abs(pixel))
                                         : 0.5F + (pixel - glm::vec3(mean)) / range;
    }
}

}  // namespace

Image draw_maps(const Sea& sea, Synthesizer& synthesizer, const std::vector<const Map*>& maps,
                int frame, std::optional<glm::ivec2> size) {
    std::vector<std::pair<const Map*, const Cascade*>> panels;
    for (const Cascade& cascade : sea.cascades) {
        for (const Map* map : maps) panels.emplace_back(map, &cascade);
    }
    const int count = static_cast<int>(panels.size());
    const int columns =
        sea.cascades.size() > 1 ? static_cast<int>(maps.size()) : std::min(count, 4);
    const glm::ivec2 grid(columns, (count + columns - 1) / columns);
    const glm::ivec2 border(margin, margin + line_height);
    const glm::ivec2 image_size = size.value_or(grid * (default_panel_size + border) + margin);
    const glm::ivec2 panel_size = (image_size - margin) / grid - border;
    const int side = std::max(std::min(panel_size.x, panel_size.y) / 2, 0);

    Image image = make_background(image_size);
    for (int panel = 0; panel < count; ++panel) {
        const Map& map = *panels[panel].first;
        const Cascade& cascade = *panels[panel].second;
        if (map.has_trait(Map::foam) && cascade.index != get_breaking_grid(sea).index) continue;
        std::vector<gl::Buffer> channels;
        while (std::ssize(channels) < map.count_channels()) {
            channels.emplace_back(std::size_t{1} * cascade.resolution * cascade.resolution,
                                  gl::Buffer::Memory::host);
        }
        synthesizer.render(map, cascade.index, frame, channels);
        gl::finish();
        std::vector<glm::vec3> pixels = downsample_planes(channels, cascade.resolution, side);
        normalize_contrast(pixels, map);

        const glm::ivec2 corner =
            glm::ivec2(panel % columns, panel / columns) * (2 * side + border) + border;
        for (int y = 0; y < 2 * side; ++y) {
            for (int x = 0; x < 2 * side; ++x) {
                image.set_pixel(corner.x + x, corner.y + y, pixels[y % side * side + x % side]);
            }
        }
        draw_text(image, corner - glm::ivec2(0, line_height),
                  fmt::format("{}, 2 x 2 tiles of {} m", map.name, cascade.size));
    }
    return image;
}

}  // namespace ocean
