#include "output/pixels.hpp"

#include <Imath/half.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "output/vectorised.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace ocean {
namespace {

static_assert(std::endian::native == std::endian::little, "EXR files are little-endian");

// Its own inverse.
std::int32_t to_sort_key(std::int32_t bits) {
    return bits ^ ((bits >> 31) & 0x7FFFFFFF);
}

// Adding zero turns -0 into 0, so that a flat sea is all zero bytes in any axes.
float scale_value(float value, float scale) {
    return value * scale + 0.0F;
}

float to_24_bits(float value) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + 0x80) & 0xFFFFFF00);
}

OCEAN_VECTORISED void extend_range(std::span<const float> values, std::int32_t& low,
                                   std::int32_t& high) {
    std::int32_t minimum = low;
    std::int32_t maximum = high;
    for (const float value : values) {
        const std::int32_t key = to_sort_key(std::bit_cast<std::int32_t>(value));
        minimum = std::min(minimum, key);
        maximum = std::max(maximum, key);
    }
    low = minimum;
    high = maximum;
}

OCEAN_VECTORISED void pack_floats(std::span<const float> values, float scale, bool round,
                                  std::uint8_t* __restrict packed) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float value =
            round ? to_24_bits(scale_value(values[i], scale)) : scale_value(values[i], scale);
        std::memcpy(packed + 4 * i, &value, 4);
    }
}

#if defined(__x86_64__)
// The same rounding as Imath's, eight at a time.
__attribute__((target("avx,f16c"))) void pack_halves_f16c(std::span<const float> values,
                                                          float scale, std::uint8_t* packed) {
    for (std::size_t i = 0; i < values.size(); i += 8) {
        const __m256 scaled = _mm256_loadu_ps(&values[i]) * scale + 0.0F;
        const __m128i packed_halves = _mm256_cvtps_ph(scaled, _MM_FROUND_TO_NEAREST_INT);
        std::memcpy(packed + 2 * i, &packed_halves, sizeof packed_halves);
    }
}
#endif

}  // namespace

void ValueRange::add(std::span<const float> values) {
    extend_range(values, low_, high_);
}

void ValueRange::add(const ValueRange& other) {
    low_ = std::min(low_, other.low_);
    high_ = std::max(high_, other.high_);
}

float ValueRange::get_minimum() const {
    return std::bit_cast<float>(to_sort_key(low_));
}

float ValueRange::get_maximum() const {
    return std::bit_cast<float>(to_sort_key(high_));
}

void pack_values(std::span<const float> values, float scale, Precision precision,
                 std::uint8_t* packed) {
    if (precision != Precision::half) {
        return pack_floats(values, scale, precision == Precision::bits24, packed);
    }
#if defined(__x86_64__)
    // Every processor with AVX2 has F16C.
    if (values.size() >= 8 && __builtin_cpu_supports("avx2")) {
        return pack_halves_f16c(values, scale, packed);
    }
#endif
    for (std::size_t i = 0; i < values.size(); ++i) {
        const imath_half_bits_t bits = imath_float_to_half(scale_value(values[i], scale));
        std::memcpy(packed + 2 * i, &bits, 2);
    }
}

OCEAN_VECTORISED void round_values(std::span<const float> values, float scale, float step,
                                   float* rounded) {
    const float steps = scale / step;
    for (std::size_t i = 0; i < values.size(); ++i)
        rounded[i] = std::nearbyint(values[i] * steps) * step;
}

float quantize(float value, float scale, Precision precision) {
    const float exact = scale_value(value, scale);
    if (precision == Precision::half) return imath_half_to_float(imath_float_to_half(exact));
    return precision == Precision::bits24 ? to_24_bits(exact) : exact;
}

}  // namespace ocean
