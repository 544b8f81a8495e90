// The sea that the settings describe: its constants, and its spectrum parameters at any frame.
#pragma once

#include <memory>
#include <vector>

#include "base/json.hpp"
#include "sea/cascades.hpp"
#include "sea/clock.hpp"
#include "sea/grid_wave.hpp"
#include "sea/spectrum_parameters.hpp"

namespace ocean {

class Sea {
public:
    /// Reads the file of a measured sea, unless its table is given. Throws InputError.
    explicit Sea(const Settings& settings, std::shared_ptr<const MeasuredTable> table = nullptr);

    SpectrumParameters get_parameters(double frame) const;
    /// The parameters at the keyframe with the strongest wind, or among those the highest waves.
    /// Grids are sized for them.
    const SpectrumParameters& get_roughest_parameters() const { return roughest_; }
    int get_roughest_frame() const { return roughest_frame_; }
    /// All keyframes in ascending order, or only frame 0 if nothing is animated.
    const Frames& get_keyframes() const { return keyframes_; }
    /// As get_keyframes(), for the keys that affect every map. Foam keyframes must not change the
    /// waves.
    const Frames& get_wave_keyframes() const { return wave_keyframes_; }
    bool is_animated() const { return !settings_.curves.empty(); }
    /// Frames that represent the shot: the keyframes and, if there are at most 16, their midpoints.
    Frames list_sample_frames() const;

    /// Whether a grid's band ends before its waves are four texels long.
    bool is_band_limited(const Cascade& grid) const {
        return grid.get_required_resolution() + 8 < grid.resolution &&
               (grid.index > 0 || regular_waves.empty());
    }
    bool has_measured_directions() const { return measured && measured->has_directions; }
    /// The wavenumber of a system's peak.
    double get_peak_wavenumber(const WaveSystem& system) const {
        return water.compute_wavenumber(system.peak_omega);
    }

    /// A system's significant height in metres, without a device. It ignores depth, gain and the
    /// band-pass, and serves only to rank systems.
    double estimate_height(const WaveSystem& system) const;

    std::int64_t seed;
    Water water;
    Clock clock;
    std::vector<Cascade> cascades;
    std::string_view spectrum;  ///< The wind sea's.
    std::shared_ptr<const MeasuredTable> measured;
    Band pass_band;
    double damping_length;
    std::vector<Pair> gain;
    int order;
    std::vector<Hero> heroes;
    double variation;
    double foam_lifetime;
    double foam_size;
    Look look;
    std::vector<GridWave> regular_waves;

private:
    Settings settings_;
    Frames keyframes_;
    Frames wave_keyframes_;
    int roughest_frame_ = 0;
    SpectrumParameters roughest_;
};

}  // namespace ocean
