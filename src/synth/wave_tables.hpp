// Wave amplitudes, frequencies and integrals that are cached between frames.
// shaders/synth/evolve.comp has the layouts.
#pragma once

#include <complex>
#include <list>
#include <map>
#include <optional>

#include "foam/breaking.hpp"
#include "sea/knots.hpp"
#include "statistics/sea_state.hpp"
#include "synth/integrator.hpp"

namespace ocean {

/// Offsets that heroes add to the largest cascade's random amplitudes, row by row, for both indices
/// in [-radius, radius).
struct HeroOffsets {
    std::vector<float> values;  ///< Real and imaginary parts, in turn.

    int get_window_radius() const {
        return static_cast<int>(std::lround(std::sqrt(values.size() / 8.0)));
    }
    std::complex<float> at(std::size_t cell) const {
        return {values[2 * cell], values[2 * cell + 1]};
    }
    void add(std::size_t cell, std::complex<float> change) {
        values[2 * cell] += change.real();
        values[2 * cell + 1] += change.imag();
    }
};

class WaveTables {
public:
    explicit WaveTables(const Sea& sea) : sea_(sea) {}

    /// The maximum size of one grid's tables, in planes of one float per texel.
    static int count_planes(const Sea& sea) {
        return 1 + 2 * (sea.is_animated() ? cached_knot_count : 1);
    }

    const Integrals& get_integrals(int frame);
    /// Of the whole shot.
    const SeaState& get_state();
    SeaState get_state(int frame) {
        return compute_sea_state(sea_, sea_.get_parameters(frame), get_integrals(frame));
    }
    /// Integrates any sea, and uses the cache for this one.
    Integrate get_integrator();

    void set_heroes(const HeroOffsets& offsets);

    /// Binds the frequencies and amplitudes of `grid`, which are computed on first use.
    void bind(const Cascade& grid, const Blend& blend);

    /// The amplitudes at the knot `frame`, in the layout of sea/amplitudes.comp.
    std::vector<float> download_amplitudes(const Cascade& grid, int frame) {
        return get_knot(grid, frame).amplitudes.download();
    }

    /// How far a choppiness of 1 lowers a cascade's mean level.
    double get_level_offset(int cascade, const Blend& blend);
    /// The significant height of the spectral waves, in metres, with this seed.
    double get_height(const Blend& blend);
    BreakingField get_breaking_field(const Cascade& grid, const Blend& blend);

    SpectrumShaders shaders;

private:
    /// Two for blending, and one for the foam histories, which sample earlier times.
    static constexpr int cached_knot_count = 3;

    struct Knot {
        int frame;
        gl::Buffer amplitudes;
        BreakingField field = {};
    };
    struct Table {
        gl::Buffer frequencies;
        gl::Handle frequency_bits;  ///< Their view as integers.
        std::list<Knot> knots;      ///< The most recently used comes first.
    };
    /// The cached part of a knot's integrals.
    struct Weights {
        std::vector<double> scales;
        std::vector<double> level_offsets;
        double variance = 0;
    };

    const Weights& get_weights(int frame);
    static void add_regular_wave(const GridWave& regular_wave, const Cascade& grid,
                                 const gl::Buffer& amplitudes);
    Table& get_table(const Cascade& grid);
    const Knot& get_knot(const Cascade& grid, int frame);
    BreakingField normalise_amplitudes(const Cascade& grid, const gl::Buffer& amplitudes) const;

    const Sea& sea_;
    std::optional<std::pair<int, Integrals>> integrals_;
    std::optional<SeaState> state_;
    std::map<int, Weights> weights_;
    std::map<std::tuple<int, int, bool>, Table> tables_;
    int hero_window_ = 0;
    std::optional<gl::Buffer> hero_offsets_;
};

}  // namespace ocean
