// OpenEXR's two compressions that are a prediction followed by deflate, several times faster than
// through the library.
//
// Each compresses one chunk into `out`, which has the size of `pixels`, and returns the bytes used.
// It returns 0 if that saves nothing; the format then wants the pixels as they are.
#pragma once

#include <cstdint>
#include <span>

#include "output/deflate.hpp"

namespace ocean {

std::size_t compress_zip_chunk(Deflater& deflater, std::span<const std::uint8_t> pixels,
                               std::uint8_t* out);

/// `width` is the values in one channel of one row, each of `value_bytes`.
std::size_t compress_pxr24_chunk(Deflater& deflater, std::span<const std::uint8_t> pixels,
                                 std::size_t width, std::size_t value_bytes, std::uint8_t* out);

}  // namespace ocean
