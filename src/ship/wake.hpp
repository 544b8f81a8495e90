// A ship's waves, as a sum over its past trajectory. Partial sums that end at fixed times are
// cached between frames. They are always added in the same order, so the result does not depend on
// earlier calls.
#pragma once

#include "ship/wake_grid.hpp"
#include "synth/compute_dispatcher.hpp"

namespace ocean {

namespace glsl {
#include "ship/inputs.glsl"
}

glsl::Hull make_hull_uniforms(const WakeGrid& wake_grid, int frame, double seconds);

class Wake {
public:
    Wake(ComputeDispatcher& dispatcher, const WakeGrid& wake_grid);

    /// Three displacement planes and a breaking plane, valid until the next call.
    Planes get_shape(int frame);
    void render_velocity(int frame, Planes channels);

    /// The number of planes that a Wake allocates.
    static constexpr int plane_count = 2 * (glsl::NODE_COUNT + 2) + 16;

private:
    const gl::Buffer& get_node(std::int64_t index) const;
    glsl::Impulses make_impulses(std::int64_t first, const std::vector<double>& ends) const;
    void advance(std::int64_t step);
    void compute_shape(int frame, double time_offset, Planes planes);

    ComputeDispatcher& dispatcher_;
    WakeGrid grid_;
    double step_seconds_;  ///< The duration of one integration step.
    std::vector<gl::Buffer> nodes_;
    std::optional<std::int64_t> steps_done_;  ///< The nodes contain the steps before this one.
    std::vector<gl::Buffer> latest_;          ///< Two nodes, including the current partial step.
    std::vector<gl::Buffer> linear_;  ///< The displacement before its cap, and its spectrum.
    std::vector<gl::Buffer> shape_;
    std::vector<gl::Buffer> neighbours_;
    std::optional<int> frame_;
};

}  // namespace ocean
