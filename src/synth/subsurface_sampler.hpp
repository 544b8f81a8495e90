// Samples velocity and pressure below the open sea's surface, at fixed horizontal positions.
//
// A level is the water at one rest depth. Waves displace it like the surface, with less amplitude.
// Each level is queried like the surface, and values between levels are interpolated.
#pragma once

#include "synth/compute_dispatcher.hpp"
#include "synth/surface.hpp"

namespace ocean {

class SubsurfaceSampler {
public:
    struct Sample {
        glm::vec3 velocity = {};  ///< Per second of playback.
        float pressure = 0;       ///< In pascals above the air's.
    };

    /// `evaluator` must have no layers. `positions` are in metres.
    SubsurfaceSampler(SceneEvaluator& evaluator, std::vector<glm::vec2> positions);

    /// An upper bound in bytes, for this number of positions.
    static double estimate_memory(const Sea& sea, double positions);

    void set_frame(int frame);

    /// Levels are computed lazily. This computes all that are needed down to the height `z`, in
    /// metres. Afterwards any thread may sample above `z`.
    void prepare_levels(float z);

    float get_height(std::size_t position) { return get_level(0)[position].height; }
    float get_bed_height() const { return bed_; }
    bool is_wet(std::size_t position, float z) { return z <= get_height(position) && z >= bed_; }
    /// Above the surface, returns the surface's velocity; below the bed, 0.
    Sample sample(std::size_t position, float z);

private:
    struct Point {
        glm::vec3 velocity;
        float height;
        float head;
    };

    const std::vector<Point>& get_level(int index) {
        if (levels_[index].empty()) make_level(index);
        return levels_[index];
    }
    void make_level(int index);
    bool render(const Map& map, const Cascade& cascade, float depth, Planes planes);

    const Sea& sea_;
    ComputeDispatcher dispatcher_;
    Surface surface_;
    std::vector<glm::vec2> positions_;
    float bed_;
    std::vector<float> depths_;  ///< Of the levels at rest, from 0.
    std::vector<std::vector<Point>> levels_;
    int frame_ = 0;
    float choppiness_ = 0;
};

}  // namespace ocean
