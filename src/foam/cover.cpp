#include "foam/cover.hpp"

#include <algorithm>

namespace ocean {
namespace {

constexpr double storm_wind_speed = 14;

struct NaturalCover {
    double whitecaps;
    double streaks;
};

// Up to a near gale it is that of Monahan and O'Muircheartaigh 1980. Beyond, whitecaps level off
// and streaks spread until they reach nearly all the water (Holthuijsen, Powell and Pietrzak 2012).
NaturalCover compute_natural_cover(double wind) {
    const double clamped_wind = std::min(wind, storm_wind_speed);
    const double total = 3.84e-6 * std::pow(clamped_wind, 3.41);
    const double streaks = total * 0.5 * std::pow(std::max(clamped_wind - 12, 0.0) / 13, 0.8);
    const double excess_wind = wind - clamped_wind;
    return {std::lerp(0.045, total - streaks, std::exp(-excess_wind / 2.5)),
            streaks + 0.36 * std::tanh(0.012 * excess_wind + 0.00085 * excess_wind * excess_wind)};
}

// Wind seas are 2 to 5% as high as they are long. Far gentler ones do not break under any wind.
double compute_breaking_factor(const WaveSystem& system) {
    constexpr double min_breaking_steepness = 0.006;
    const double fraction = std::min(system.steepness / min_breaking_steepness, 1.0);
    return fraction * fraction * (3 - 2 * fraction);
}

}  // namespace

double compute_storm_factor(const SpectrumParameters& parameters) {
    return std::clamp((parameters.wind - storm_wind_speed) / 11, 0.0, 1.0);
}

// The wind's foam needs a wind sea. Foam that is asked for needs any waves, and has to fade only
// where keys can take those away.
FoamCover compute_foam_cover(const Sea& sea, const SpectrumParameters& parameters) {
    double breaking_factor = parameters.foam_coverage && !sea.is_animated() ? 1 : 0;
    for (const WaveSystem& system : parameters.systems) {
        if (parameters.foam_coverage || !system.is_swell)
            breaking_factor = std::max(breaking_factor, compute_breaking_factor(system));
    }
    const NaturalCover natural = compute_natural_cover(parameters.wind);
    const double total = natural.whitecaps + natural.streaks;
    return {breaking_factor * parameters.foam_coverage.value_or(total),
            parameters.foam_streaks.value_or(total > 0 ? natural.streaks / total : 0),
            breaking_factor, compute_storm_factor(parameters)};
}

int get_foam_model_version(const Sea& sea) {
    double whitecaps = 0;
    const bool differs = std::ranges::any_of(sea.list_sample_frames(), [&](int frame) {
        const SpectrumParameters parameters = sea.get_parameters(frame);
        const FoamCover cover = compute_foam_cover(sea, parameters);
        const bool decreases =
            cover.get_whitecap_coverage() < std::exchange(whitecaps, cover.get_whitecap_coverage());
        const bool is_gentle =
            cover.breaking_factor < 1 &&
            (sea.is_animated() || (parameters.wind > 0 && !parameters.systems.empty()));
        return decreases || is_gentle || cover.storm_factor > 0;
    });
    return differs ? 3 : 2;
}

}  // namespace ocean
