#pragma once

#include <stb_image.h>

#include "support/program.hpp"

namespace test {

struct Png {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> bytes;

    explicit Png(const fs::path& path) {
        std::uint8_t* data = stbi_load(path.c_str(), &width, &height, nullptr, 3);
        REQUIRE(data != nullptr);
        bytes.assign(data, data + 3L * width * height);
        stbi_image_free(data);
    }

    /// One channel of a square.
    Plane crop_channel(int left, int top, int side, int channel) const {
        Plane plane{side, {}};
        for (int i = 0; i < side * side; ++i) {
            plane.values.push_back(
                bytes[3 * ((top + i / side) * width + left + i % side) + channel]);
        }
        return plane;
    }
};

}  // namespace test
