// A shore's solution, and its storage layout.
#pragma once

#include "shore/bands.hpp"
#include "synth/layer.hpp"

namespace ocean {

/// A solution is a ShoreHeader, the bands, and then planes of the domain's resolution: these, the
/// real and the imaginary part of each band's transfer, and the three channels of the shelter map
/// for each of WaveClimate::downwinds.
enum class ShorePlane {
    horizontal_gain,  ///< The gain on the long waves' horizontal motion.
    limiting_depth,   ///< The depth that limits the wave height, here or upwave.
    swash,            ///< The ratio of the wave height at the foot of the beach to the local one.
    exposure,         ///< The ratio of that height to the open sea's.
    count
};

/// Limits the memory of concurrent factorisations.
constexpr int max_parallel_factorisations = 2;

struct ShoreHeader {
    float band_count;
    float cascade_count;  ///< As in WaveBands.
    float wave_height;    ///< The shot's largest significant height, in metres.
    float wave_bound;     ///< The most that waves move a point, in metres. The shaders enforce it.
};

Solution solve_shore(const ShoreDomain& domain, const WaveClimate& climate,
                     Synthesizer& synthesizer, int threads,
                     const ProgressCallback& report_progress);

struct ShoreSolution {
    ShoreSolution(const ShoreDomain& domain, const Solution& solution);

    std::span<const float> get_plane(ShorePlane name, std::size_t offset = 0) const {
        return planes.subspan((static_cast<std::size_t>(name) + offset) * texels, texels);
    }

    ShoreHeader header;
    std::vector<WaveBand> bands;
    std::size_t texels;
    std::span<const float> planes;
};

}  // namespace ocean
