// Draws text and backgrounds on images.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <string>

#include "output/image.hpp"

namespace ocean {

constexpr glm::vec3 background_colour{0.07, 0.08, 0.1};
constexpr glm::vec3 text_colour{0.92};
constexpr int line_height = 12;

/// Draws ASCII text with its top left corner at `corner`, `scale` pixels to a dot, cut off at the
/// image's edges.
void draw_text(const Image& image, glm::ivec2 corner, std::string text, int scale = 1,
               glm::vec3 colour = text_colour);

Image make_background(glm::ivec2 size);

}  // namespace ocean
