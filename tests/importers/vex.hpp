// Enough of VEX for the Houdini importer's wrangles to compile and run as C++.
#pragma once

#include <ImfRgbaFile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace vex {

using std::string;

struct vector {
    double x = 0;
    double y = 0;
    double z = 0;

    vector operator+(vector b) const { return {x + b.x, y + b.y, z + b.z}; }
    vector operator-(vector b) const { return *this + b * -1; }
    vector operator*(vector b) const { return {x * b.x, y * b.y, z * b.z}; }
    vector operator/(vector b) const { return {x / b.x, y / b.y, z / b.z}; }
    vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
    vector operator/(double divisor) const { return *this * (1 / divisor); }
    void operator+=(vector b) { *this = *this + b; }
};

inline vector set(double x, double y, double z) {
    return {x, y, z};
}

inline vector lerp(vector a, vector b, double t) {
    return a * (1 - t) + b * t;
}

inline vector normalize(vector a) {
    return a / std::hypot(a.x, a.y, a.z);
}

inline double lerp(double a, double b, double t) {
    return a * (1 - t) + b * t;
}
inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double min(double a, double b) {
    return std::min(a, b);
}
inline double max(double a, double b) {
    return std::max(a, b);
}
inline vector min(vector a, vector b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
inline vector max(vector a, vector b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
inline double clamp(double x, double low, double high) {
    return std::clamp(x, low, high);
}

/// Parameters come through the environment.
inline string chs(const string& name) {
    return std::getenv(std::filesystem::path(name).filename().c_str());
}

inline double chf(const string& name) {
    return std::stod(chs(name));
}

inline double smooth(double low, double high, double value) {
    const double t = std::clamp((value - low) / (high - low), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

inline string sprintf(const char* format, int number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), format, number);
    return text.data();
}

inline void error(const char* format, const string& text) {
    std::fprintf(stderr, format, text.c_str());
    std::exit(1);
}

inline int teximport(const string& file, const string& /*attribute*/, int& size) {
    if (!std::filesystem::exists(file)) return 0;
    static std::map<string, int> widths;
    if (widths.count(file) == 0)
        widths[file] = Imf::RgbaInputFile(file.c_str()).dataWindow().max.x + 1;
    size = widths[file];
    return 1;
}

/// v runs upwards, unless the parameter `fault` asks for a host that misreads.
inline vector rawcolormap(const string& file, double u, double v, const string& option,
                          const string& space) {
    int size = 0;
    teximport(file, "", size);
    static std::map<string, std::vector<Imf::Rgba>> files;
    std::vector<Imf::Rgba>& pixels = files[file];
    if (pixels.empty()) {
        Imf::RgbaInputFile image(file.c_str());
        pixels.resize(1UL * size * (image.dataWindow().max.y + 1));
        image.setFrameBuffer(pixels.data(), 1, size);
        image.readPixels(0, image.dataWindow().max.y);
    }
    const int rows = static_cast<int>(pixels.size()) / size;
    const int row = static_cast<int>((chs("fault") == "flip" ? v : 1 - v) * rows);
    const Imf::Rgba texel = pixels.at(row * size + static_cast<int>(u * size));
    if (chs("fault") == "gamut" || option != "srccolorspace" ||
        space != (chs("fault") == "linear" ? "linear" : "raw")) {
        return {0.61 * texel.r + 0.34 * texel.g, 0.92 * texel.g, 0.87 * texel.b};
    }
    return {texel.r, texel.g, texel.b};
}

}  // namespace vex
