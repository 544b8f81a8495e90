// Makes a shore's maps from its solution.
#pragma once

#include "shore/solution.hpp"
#include "synth/compute_dispatcher.hpp"

namespace ocean {

/// How far the water sinks to stay under the ground of a hollow that is `depth` metres deep.
inline float compute_sink(float depth) {
    return depth > 0 ? depth + 1 : 0;
}

class ShoreMaps {
public:
    ShoreMaps(Synthesizer& synthesizer, const ShoreDomain& domain, const WaveClimate& climate,
              const Solution& solution);

    void render(const Map& map, int frame, Planes channels);

    /// The largest wave displacement in metres, over a few times at the roughest of `frames`.
    float sample_largest_displacement(const Frames& frames);

private:
    /// What it takes to sample one cascade's long waves.
    struct Source : LongWaveSource {
        using LongWaveSource::LongWaveSource;

        std::vector<gl::Buffer> coordinates;  ///< Where each cell of the domain reads the tile.
        std::vector<gl::Buffer> fields;       ///< Two spectra, and their transforms.
        std::array<gl::Handle, 2> textures;
    };

    void upload_ground(const ShoreDomain& domain, double wave_height);
    void add_source(const ShoreDomain& domain, int cascade);
    void add_band(std::size_t index, const Source& source, Instant instant, const Blend& blend,
                  double choppiness);
    void upsample(const gl::Buffer& plane, const gl::Buffer& target);
    void update_shelter(double downwind);
    void sum_bands(Instant instant);
    void run_surf_shader(const std::string& shader, const gl::Defines& defines, Instant instant,
                         Planes planes);

    ComputeDispatcher dispatcher_;
    const Sea& sea_;
    double open_depth_;
    float wave_bound_;
    Cascade coarse_;
    Cascade fine_;
    std::vector<WaveBand> bands_;
    std::vector<gl::Buffer> solved_;  ///< As the solution has them.
    std::vector<Source> sources_;
    std::vector<double> downwinds_;
    std::vector<gl::Buffer> shelter_;
    std::optional<double> shelter_position_;  ///< Where `shelter_` lies among `downwinds_`.
    std::vector<gl::Buffer> sums_;
    std::vector<gl::Buffer> surf_;  ///< As shaders/shore/surf.glsl reads them.
    std::vector<gl::Buffer> displaced_;
    std::optional<Instant> summed_instant_;
};

}  // namespace ocean
