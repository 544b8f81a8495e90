// A sea's wind and wave system parameters at one frame. The spectra themselves are in shaders/sea.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sea/measured.hpp"
#include "sea/water.hpp"
#include "settings/settings.hpp"

namespace ocean {

struct WaveSystem {
    std::string name;   ///< "the wind sea", "swell 2".
    std::string table;  ///< Where its keys are: "sea", "swell.2".
    /// A swell is a JONSWAP peak, and the wind sea has the settings' spectrum.
    bool is_swell = false;
    double level = 0;  ///< The spectrum's constant: Phillips's A, or alpha.
    double peak_omega = 1;
    double gamma = 1;

    Spreading spreading = Spreading::cos_2s;
    double direction = 0;  ///< Radians.
    double spread = 1;     ///< Radians.
    double upwind = 0;
    double elongation = 0;
    double wind_ratio = 1;  ///< The wind's speed over that of the peak waves.

    double steepness = 0;  ///< Roughly its height over its peak wavelength.

    std::optional<double> height = {};  ///< The significant height to scale it to.
    /// Where the wind would put the peak, if a period has moved it and the depth weighs on the two
    /// unequally. The height stays that of the wind's peak.
    std::optional<double> wind_peak_omega = {};

    /// Proportional to its height while the spectrum stays the same. Unless `height` is set, it is
    /// no estimate of that height: WaveTables::get_height() gives the real one.
    double get_relative_height() const {
        return height.value_or(20 * std::sqrt(level) / (peak_omega * peak_omega));
    }
};

struct SpectrumParameters {
    /// The systems with nonzero energy, the wind sea first.
    std::vector<WaveSystem> systems;
    double wind = 0;  ///< 0 without a wind sea.
    double choppiness = 1;
    double speed = 1;  ///< Seconds of sea to a second of playback.
    std::optional<double>
        foam_coverage;  ///< As set in the preset. compute_foam_cover() gives the effective value.
    std::optional<double> foam_streaks;

    double get_relative_height() const {
        double height = 0;
        for (const WaveSystem& system : systems)
            height = std::hypot(height, system.get_relative_height());
        return height;
    }
    double get_downwind() const { return systems.empty() ? 0 : systems.front().direction; }
};

/// The settings are those of one frame. `measured` is null unless the sea is a measured one.
SpectrumParameters make_spectrum_parameters(Settings settings, const Water& water,
                                            const MeasuredTable* measured);

/// Whether model version 1 gives different waves for these settings.
bool differs_from_first_model(const Settings& settings);

}  // namespace ocean
