// How maps are stored.
#pragma once

#include <cstddef>

namespace ocean {

/// The version of both frames and manifests. A release must open all earlier versions.
constexpr int format_version = 3;
constexpr std::size_t max_manifest_bytes = 64'000'000;

enum class Axes { y_up, z_up, y_up_left, z_up_left };
enum class PixelType { full, half };
enum class Compression { zip, none, zips, piz, pxr24 };
enum class Units { metres, centimetres };

struct Ratio {
    int numerator;
    int denominator;
    double to_double() const { return static_cast<double>(numerator) / denominator; }
};

struct OutputFormat {
    Axes axes;
    PixelType type;
    Compression compression;
    bool mipmaps;
    Units units;
    Ratio fps;

    double get_units_per_metre() const { return units == Units::centimetres ? 100 : 1; }
};

}  // namespace ocean
