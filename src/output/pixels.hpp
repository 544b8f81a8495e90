// Turns rows of floats into the values that a file stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace ocean {

enum class Precision {
    full,
    half,
    bits24  ///< Float, rounded as PXR24 would, so that the checksum is of what a reader gets.
};

inline std::size_t get_value_size(Precision precision) {
    return precision == Precision::half ? 2 : 4;
}

/// The minimum and maximum of a set of floats. A NaN in the set becomes one of the two.
class ValueRange {
public:
    void add(std::span<const float> values);
    void add(const ValueRange& other);
    float get_minimum() const;
    float get_maximum() const;

private:
    // As integers that sort like the floats, NaNs outermost.
    std::int32_t low_ = std::numeric_limits<std::int32_t>::max();
    std::int32_t high_ = std::numeric_limits<std::int32_t>::min();
};

/// Stores each value times `scale`, rounded to the nearest. The count is 1, 2, 4 or a multiple
/// of 8.
void pack_values(std::span<const float> values, float scale, Precision precision,
                 std::uint8_t* packed);

/// Each value times `scale`, as the nearest multiple of `step`.
void round_values(std::span<const float> values, float scale, float step, float* rounded);

/// The value that a reader decodes after pack_values().
float quantize(float value, float scale, Precision precision);

}  // namespace ocean
