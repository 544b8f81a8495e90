#include "preview/drawing.hpp"

#include <stb_easy_font.h>

#include <glm/common.hpp>

#include <array>

namespace ocean {

void draw_text(const Image& image, glm::ivec2 corner, std::string text, int scale,
               glm::vec3 colour) {
    struct Vertex {
        glm::vec3 position;
        std::array<unsigned char, 4> colour;
    };
    constexpr std::size_t max_quads_per_letter = 16;
    std::vector<std::array<Vertex, 4>> quads(text.size() * max_quads_per_letter);
    quads.resize(stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(),
                                     static_cast<int>(quads.size() * sizeof quads.front())));
    for (const int shadow : {1, 0}) {
        for (const auto& quad : quads) {
            const glm::ivec2 low =
                glm::max(corner + shadow + scale * glm::ivec2(quad[0].position), 0);
            const glm::ivec2 high = glm::min(corner + shadow + scale * glm::ivec2(quad[2].position),
                                             glm::ivec2(image.width, image.height));
            for (int y = low.y; y < high.y; ++y) {
                for (int x = low.x; x < high.x; ++x) {
                    image.set_pixel(x, y, shadow == 1 ? background_colour : colour);
                }
            }
        }
    }
}

Image make_background(glm::ivec2 size) {
    Image image = Image::make_blank(size.x, size.y);
    for (int c = 0; c < 3; ++c)
        std::fill_n(image.channels[c].values, size.x * size.y, background_colour[c]);
    return image;
}

}  // namespace ocean
