#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "output/image.hpp"

namespace ocean {

/// Values from 0 to 1 as bytes, pixel by pixel.
std::vector<std::uint8_t> to_bytes(const Image& image);

/// Eight bits to a channel.
std::string encode_png(const Image& image);

}  // namespace ocean
