// The image type of all readers and writers.
#pragma once

#include <glm/vec3.hpp>

#include <cassert>
#include <memory>
#include <string_view>
#include <vector>

namespace ocean {

/// Named planes of floats, each row by row from the top. Copies share their pixels.
struct Image {
    struct Channel {
        char name;
        float* values;
        float scale = 1;  ///< Writers store each value times this,
        float step = 0;   ///< and unless this is 0, rounded to a multiple of it.
    };

    int width = 0;
    int height = 0;
    std::vector<Channel> channels;
    /// Empty where the planes are borrowed, as from a mapped buffer.
    std::shared_ptr<std::vector<float>> storage = {};

    /// Zeros, in a channel for each letter.
    static Image make_blank(int width, int height, std::string_view names = "RGB") {
        const std::size_t plane = std::size_t{1} * width * height;
        Image image{width, height, {}, std::make_shared<std::vector<float>>(plane * names.size())};
        for (const char name : names) {
            image.channels.push_back({name, image.storage->data() + plane * image.channels.size()});
        }
        return image;
    }

    float& at(std::size_t channel, int x, int y) const {
        assert(channel < channels.size() && 0 <= x && x < width && 0 <= y && y < height);
        return channels[channel].values[std::size_t{1} * y * width + x];
    }

    void set_pixel(int x, int y, glm::vec3 colour) const {
        for (int c = 0; c < 3; ++c) at(c, x, y) = colour[c];
    }
};

}  // namespace ocean
