// Makes zlib streams (RFC 1950 and 1951) of parts that differ in kind, such as the low and the high
// bytes of pixels, choosing for each the cheapest coding that serves it.
#pragma once

#include <isa-l/igzip_lib.h>

#include <cstdint>
#include <map>
#include <span>

namespace ocean {

/// For a few neighbouring chunks: the codes made for the first serve the rest.
class Deflater {
public:
    enum class Order {
        halves,  ///< Bytes of one kind, and then as many of another.
        mixed,   ///< Short stretches of several kinds, which no one code suits.
    };

    /// Writes to `out` and returns the bytes used; 0 if they do not fit, or if all is noise.
    std::size_t compress(std::span<std::uint8_t> bytes, Order order, std::span<std::uint8_t> out);

private:
    std::map<std::size_t, isal_hufftables> codes_;
};

}  // namespace ocean
