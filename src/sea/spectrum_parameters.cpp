#include "sea/spectrum_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ocean {
namespace {

constexpr double phillips_constant = 0.0081;
constexpr double default_gamma = 3.3;
// Below this a wind raises no wave that the smallest texel could hold.
constexpr double min_wind_speed = 0.01;

// Hasselmann et al. 1973. The laws go on growing past a fully grown sea, so they are capped there.
void apply_fetch_laws(WaveSystem& system, double wind, const Settings& settings) {
    constexpr double young_fetch = 5e3;
    constexpr double developed_fetch = 2.2e4;
    const double g = settings.gravity;
    const double fetch = std::min(g * settings.fetch / (wind * wind), developed_fetch);
    system.level = 0.076 * std::pow(fetch, -0.22);
    system.peak_omega = 3.5 * two_pi * g / wind * std::pow(fetch, -0.33);
    const double age =
        std::max(std::log(fetch / young_fetch) / std::log(developed_fetch / young_fetch), 0.0);
    // A sea given by its height and period has no fetch to be old by.
    const bool by_wind = !(settings.height && settings.period);
    system.gamma = settings.gamma.value_or(std::lerp(default_gamma, 1, by_wind ? age : 0));
}

bool depth_limits_moved_peak(const Settings& settings) {
    return !settings.spectrum->deep_water_equivalent.empty() && settings.depth && settings.period &&
           !settings.height;
}

// False if the sea is flat.
bool set_wind_sea_parameters(WaveSystem& system, const Settings& settings, const Water& water) {
    const double g = settings.gravity;
    double wind = settings.wind_speed;
    // Pierson and Moskowitz measured theirs at 19.5 m (Stewart 2008, 16.4).
    if (settings.spectrum->law == Spectrum::Law::fully_developed && wind >= min_wind_speed)
        wind *= 1.026;
    if (wind < min_wind_speed) {
        if (!settings.height) return false;
        // The wind whose fully grown sea has this height.
        wind = std::max(std::sqrt(*settings.height * g / 0.21), min_wind_speed);
    }
    system.height = settings.height;

    if (settings.spectrum->law == Spectrum::Law::amplitude) {
        system.level = settings.height ? phillips_constant : settings.amplitude;
        // exp(-1 / (k L)^2) is exp(-1.25 (kp / k)^2), whose frequency spectrum peaks at kp.
        system.peak_omega = water.compute_omega(g / (wind * wind) / std::sqrt(1.25));
    } else if (settings.spectrum->law == Spectrum::Law::fully_developed) {
        system.level = phillips_constant;
        system.peak_omega = 0.877 * g / wind;
    } else {
        apply_fetch_laws(system, wind, settings);
    }

    if (settings.period) {
        // The height stays the wind's: variance goes as level / peak^4, or for Phillips / kp^2.
        const double omega = two_pi / *settings.period;
        const double ratio =
            settings.spectrum->law == Spectrum::Law::amplitude
                ? water.compute_wavenumber(omega) / water.compute_wavenumber(system.peak_omega)
                : std::pow(omega / system.peak_omega, 2);
        if (!settings.height) system.level *= ratio * ratio;
        if (depth_limits_moved_peak(settings)) system.wind_peak_omega = system.peak_omega;
        system.peak_omega = omega;
    }
    return system.level > 0 && system.height != 0.0;
}

double estimate_steepness(const WaveSystem& system, const Settings& settings) {
    constexpr double developed_steepness = 0.026;
    const bool by_amplitude =
        !system.is_swell && settings.spectrum->law == Spectrum::Law::amplitude;
    return system.height
               ? *system.height * system.peak_omega * system.peak_omega /
                     (two_pi * settings.gravity)
               : developed_steepness * std::sqrt(system.level / (by_amplitude ? Settings().amplitude
                                                                              : phillips_constant));
}

// The scale's winds and probable heights. The period gives the steepness of a growing sea.
void apply_beaufort(Settings& settings, double force) {
    constexpr std::array winds{0.0,  1.0,  3.0,  5.0,  7.0,  10.0, 12.0,
                               15.0, 19.0, 23.0, 27.0, 31.0, 33.0};
    constexpr std::array heights{0.0, 0.1, 0.2, 0.6, 1.0, 2.0, 3.0, 4.0, 5.5, 7.0, 9.0, 11.5, 14.0};
    const auto interpolate = [&](const auto& values) {
        std::vector<Curve::Keyframe> keys;
        for (const double value : values) keys.push_back({static_cast<int>(keys.size()), value});
        return Curve(keys).evaluate(force);
    };
    settings.wind_speed = interpolate(winds);
    if (!settings.height) settings.height = interpolate(heights);
    if (!settings.period) {
        settings.period = std::max(12.5 * std::sqrt(*settings.height / settings.gravity), 0.5);
    }
}

}  // namespace

bool differs_from_first_model(const Settings& settings) {
    const bool uses_wind_at_19m = settings.spectrum->law == Spectrum::Law::fully_developed &&
                                  !(settings.height && settings.period);
    return settings.wind_speed >= min_wind_speed && !settings.beaufort &&
           (uses_wind_at_19m || depth_limits_moved_peak(settings));
}

SpectrumParameters make_spectrum_parameters(Settings settings, const Water& water,
                                            const MeasuredTable* measured) {
    if (settings.beaufort) apply_beaufort(settings, *settings.beaufort);
    const double wind = settings.spectrum->law == Spectrum::Law::none ? 0 : settings.wind_speed;
    std::vector<WaveSystem> systems;
    WaveSystem wind_sea{.name = "the wind sea",
                        .table = "sea",
                        .spreading = get_spreading(settings),
                        .direction = to_radians(settings.direction),
                        .spread = to_radians(settings.spread),
                        .upwind = settings.upwind,
                        .elongation = settings.elongation};
    if (measured != nullptr) {
        wind_sea.name = "the measured sea";
        wind_sea.level = 1;
        wind_sea.peak_omega = measured->peak_omega;
        if (measured->has_directions) {
            wind_sea.direction = to_radians(measured->direction);
            wind_sea.spreading = Spreading::cos2;
            wind_sea.elongation = 0;
        }
    }
    if (measured || (settings.spectrum->law != Spectrum::Law::none &&
                     set_wind_sea_parameters(wind_sea, settings, water))) {
        // The spreading laws were fitted to seas under a wind, and fail as it falls to nothing.
        wind_sea.wind_ratio =
            std::clamp(settings.wind_speed * wind_sea.peak_omega / settings.gravity, 0.2, 10.0);
        systems.push_back(wind_sea);
    }

    int number = 0;
    for (const Swell& swell : settings.swells) {
        ++number;
        if (swell.height == 0) continue;
        systems.push_back({.name = fmt::format("swell {}", number),
                           .table = fmt::format("swell.{}", number),
                           .is_swell = true,
                           .level = phillips_constant,
                           .peak_omega = two_pi / swell.period,
                           .gamma = swell.gamma,
                           .direction = to_radians(swell.direction),
                           .spread = to_radians(swell.spread),
                           .height = swell.height});
    }
    for (WaveSystem& system : systems) system.steepness = estimate_steepness(system, settings);
    return {systems,
            wind,
            settings.choppiness,
            settings.speed,
            settings.foam_coverage,
            settings.foam_streaks};
}

}  // namespace ocean
