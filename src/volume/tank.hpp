// A box of the open sea, as voxels.
#pragma once

#include "output/volume.hpp"
#include "settings/output_format.hpp"
#include "synth/subsurface_sampler.hpp"

namespace ocean {

/// Along U, along V and up. Voxels lie at whole multiples of their size, and cover what was asked.
struct Box {
    Box(glm::dvec3 corner, glm::dvec3 opposite, double voxel_size);

    glm::dvec3 count_voxels() const { return last - first + 1.0; }
    double estimate_memory(const Sea& sea) const;
    /// About the size of a frame's file.
    double estimate_file_size() const;

    double voxel;
    glm::dvec3 first;  ///< In voxels.
    glm::dvec3 last;
};

class Tank {
public:
    Tank(SceneEvaluator& evaluator, const Box& box, const OutputFormat& format, int threads);

    /// The result is valid until the next call.
    const Volume& compute_volume(int frame);

private:
    void fill_column(int u, int v);

    Box box_;
    glm::ivec3 counts_;
    int threads_;
    SubsurfaceSampler sampler_;
    float scale_;           ///< Of the file's units to a metre.
    glm::mat3 to_file_{0};  ///< For a vector.
    Volume volume_;
};

}  // namespace ocean
