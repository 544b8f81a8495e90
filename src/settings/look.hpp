// Default shading parameters for hosts. None of them affects a frame.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace ocean {

struct WaterType {
    std::string_view name;         ///< Empty for a custom colour.
    std::array<double, 3> colour;  ///< The albedo of deep water, in linear RGB.
    double clarity;                ///< The visibility under water, in metres.
};

const std::vector<WaterType>& get_water_types();

struct Look {
    WaterType water;
    std::optional<double> requested_visibility;

    /// The visibility just above the sea, in metres, for a wind speed in m/s.
    double compute_visibility(double wind) const;
    /// From 0 for a clear sky to 1.
    static double compute_overcast(double wind);
};

}  // namespace ocean
