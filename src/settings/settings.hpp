// All preset keys, with their defaults. Names, ranges and help are in the table in keys.cpp. An
// empty optional is derived from the other settings.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <map>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "base/angles.hpp"
#include "settings/curve.hpp"
#include "settings/frames.hpp"
#include "settings/look.hpp"
#include "settings/maps.hpp"
#include "settings/output_format.hpp"
#include "settings/spectra.hpp"
#include "settings/utc_time.hpp"

namespace ocean {

// shaders/sea/system.glsl has the same enumerator values.
enum class Spreading { cos2, donelan_banner, mitsuyasu, hasselmann, cos_2s };

constexpr int min_resolution = 16;
constexpr int max_resolution = 8192;
constexpr double max_tile_size = 100'000;  ///< Metres.
constexpr double min_wave_period = 0.05;   ///< Seconds, of a regular wave.
constexpr double max_wave_period = 600;
constexpr std::size_t max_cascades = 8;
constexpr std::size_t max_swells = 64;
constexpr std::size_t max_heroes = 16;
constexpr std::size_t max_gains = 16;
constexpr std::size_t max_keyframes = 1000;
constexpr std::size_t max_ships = 16;
constexpr std::size_t max_waves = 64;
/// The value of `shore.bed` that selects the procedural bay.
constexpr std::string_view built_in_bed = "bay";
constexpr std::size_t max_path_keys = 50'000;
/// In metres from the origin. A float resolves a centimetre at that distance.
constexpr int max_position = 100'000;

struct Swell {
    double height = 1;
    double period = 10;
    double direction = 0;
    double spread = 10;
    double gamma = 7;
};

using Pair = std::array<double, 2>;

struct Hero {
    int frame = 1;
    Pair position{0, 0};
    std::optional<double> crest;
};

struct RegularWave {
    double height = 1;
    double period = 10;
    double direction = 0;
    double phase = 0;
};

/// Along U and along V.
using Track = std::array<Curve, 2>;

struct Ship {
    double length = 30;
    std::optional<double> beam;
    std::optional<double> draught;
    Track path{Curve::make_constant(0), Curve::make_constant(0)};
    std::optional<Curve> heading;
    Curve waves = Curve::make_constant(1);
    Curve foam = Curve::make_constant(1);
    std::optional<double> wake_length;
};

struct Settings {
    std::int64_t seed = 1;

    std::vector<double> sizes{512};
    std::vector<int> resolutions{1024};  ///< One for all the cascades, or one for each.
    std::optional<std::vector<double>> handovers;
    double variation = 0;

    std::optional<Frames> frames;
    Ratio fps{24, 1};
    int loop_frames = 0;
    double speed = 1;
    double offset = 0;

    const Spectrum* spectrum = &get_all_spectra().front();
    double wind_speed = 10;
    std::optional<double> beaufort;
    int order = 1;
    std::optional<std::vector<Pair>> gain;
    double direction = 0;
    double upwind = 0;
    double choppiness = 1;
    double amplitude = 0.0081 / (4 * std::numbers::pi);
    double damping_length = 0;
    double gravity = 9.81;
    std::optional<double> height;
    std::optional<double> period;
    double fetch = 100'000;
    std::optional<double> gamma;
    std::optional<double> depth;
    double surface_tension = 0;
    std::optional<Spreading> spreading;
    double spread = 30;
    double elongation = 0;
    std::optional<double> min_wavelength;
    std::optional<double> max_wavelength;
    std::optional<std::filesystem::path> file;
    std::optional<UtcTime> record;
    int location = 1;
    std::vector<Swell> swells;
    std::vector<Hero> heroes;
    std::vector<Ship> ships;
    std::vector<RegularWave> waves;

    std::optional<std::filesystem::path> bed;
    std::optional<double> bed_size;
    Pair bed_position{0, 0};
    double bed_level = 0;
    double bed_scale = 1;
    std::optional<Pair> bed_range;
    std::optional<std::string> bed_variable;

    std::optional<double> foam_coverage;
    double foam_lifetime = 3;
    double foam_size = 1;
    std::optional<double> foam_streaks;

    WaterType water = get_water_types().front();
    std::optional<double> clarity;
    std::optional<double> visibility;

    std::vector<const Map*> maps{&get_all_maps().front()};
    Axes axes = Axes::y_up;
    PixelType type = PixelType::full;
    Compression compression = Compression::zip;
    bool mipmaps = false;
    Units units = Units::metres;
    double tolerance = 0;

    /// The keyframes of keys such as "sea.height" or "swell.1.direction", whose members above have
    /// their first values. Directions are unwrapped.
    std::map<std::string, Curve> curves;
};

/// The preset's frames: those it names, else one whole loop from 1, else 1 to 240.
inline Frames get_frames(const Settings& settings) {
    if (settings.frames) return *settings.frames;
    return parse_frames("1-" +
                        std::to_string(settings.loop_frames > 0 ? settings.loop_frames : 240));
}

inline Spreading get_spreading(const Settings& settings) {
    const bool phillips = settings.spectrum->law == Spectrum::Law::amplitude;
    return settings.spreading.value_or(phillips ? Spreading::cos2 : Spreading::donelan_banner);
}

inline Look get_look(const Settings& s) {
    return {{s.water.name, s.water.colour, s.clarity.value_or(s.water.clarity)}, s.visibility};
}

inline OutputFormat get_output_format(const Settings& s) {
    return {s.axes, s.type, s.compression, s.mipmaps, s.units, s.fps};
}

}  // namespace ocean
