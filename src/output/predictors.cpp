#include "output/predictors.hpp"

#include <cstring>
#include <vector>

#include "output/vectorised.hpp"

namespace ocean {
namespace {

std::span<std::uint8_t> get_scratch_buffer(std::size_t size) {
    thread_local std::vector<std::uint8_t> bytes;
    bytes.resize(size);
    return bytes;
}

// The even bytes and then the odd ones, each less the one before. In half, the even bytes are the
// low bits of the mantissa and mostly noise, while the odd ones pack four to one.
OCEAN_VECTORISED void split_and_predict(const std::uint8_t* __restrict pixels, std::size_t half,
                                        std::uint8_t* __restrict even,
                                        std::uint8_t* __restrict odd) {
    even[0] = pixels[0];
    odd[0] = pixels[1] - pixels[2 * half - 2] + 128;
    for (std::size_t i = 1; i < half; ++i) {
        even[i] = pixels[2 * i] - pixels[2 * i - 2] + 128;
        odd[i] = pixels[2 * i + 1] - pixels[2 * i - 1] + 128;
    }
}

// Each value's top `kept` bytes less those of the one before, in planes from the highest byte down.
template <class Word>
std::uint8_t* predict_planes(const std::uint8_t* row, std::size_t width, std::size_t byte_count,
                             std::uint8_t* out) {
    Word previous = 0;
    for (std::size_t x = 0; x < width; ++x) {
        Word value = 0;
        std::memcpy(&value, row + x * sizeof value, sizeof value);
        const Word delta = value - previous;
        previous = value;
        for (std::size_t plane = 0; plane < byte_count; ++plane) {
            out[plane * width + x] = delta >> 8 * (sizeof value - 1 - plane);
        }
    }
    return out + byte_count * width;
}

}  // namespace

std::size_t compress_zip_chunk(Deflater& deflater, std::span<const std::uint8_t> pixels,
                               std::uint8_t* out) {
    const std::span predicted = get_scratch_buffer(pixels.size());
    const std::size_t half = pixels.size() / 2;
    split_and_predict(pixels.data(), half, predicted.data(), predicted.data() + half);
    return deflater.compress(predicted, Deflater::Order::halves, {out, pixels.size() - 1});
}

// Floats come already rounded to 24 bits.
std::size_t compress_pxr24_chunk(Deflater& deflater, std::span<const std::uint8_t> pixels,
                                 std::size_t width, std::size_t value_bytes, std::uint8_t* out) {
    const std::span predicted = get_scratch_buffer(pixels.size());
    std::uint8_t* next = predicted.data();
    for (std::size_t row = 0; row < pixels.size(); row += width * value_bytes) {
        next = value_bytes == 2 ? predict_planes<std::uint16_t>(&pixels[row], width, 2, next)
                                : predict_planes<std::uint32_t>(&pixels[row], width, 3, next);
    }
    return deflater.compress(predicted.first(next - predicted.data()), Deflater::Order::mixed,
                             {out, pixels.size() - 1});
}

}  // namespace ocean
