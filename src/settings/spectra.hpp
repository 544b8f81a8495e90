// The table of spectra.
#pragma once

#include <string_view>
#include <vector>

namespace ocean {

struct Spectrum {
    /// The settings that determine the spectrum's level and peak.
    enum class Law {
        amplitude,        ///< `sea.amplitude` and the wind.
        fully_developed,  ///< The wind alone.
        fetch,            ///< The wind and `sea.fetch`; `sea.gamma` sharpens the peak.
        record,           ///< `sea.file`.
        none,             ///< It has no waves, and no function.
    };

    /// With "_" for "-", also its function in shaders/sea/spectra.glsl.
    std::string_view name;
    Law law;
    /// The spectrum that it equals without `sea.depth`, if that is a different one.
    std::string_view deep_water_equivalent = {};
};

const std::vector<Spectrum>& get_all_spectra();

}  // namespace ocean
