#include "ship/wake_foam.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ocean {
namespace {

constexpr int track_point_count = 320;

// A bow that meets high seas throws white water in bursts. They come at the rate at which it meets
// the peak's crests, but are not tied to any one crest.
double compute_slamming_gain(const Sea& sea, const std::vector<WaveSystem>& systems,
                             const ShipTrajectory& trajectory, const Pose& pose, double seconds) {
    double excess = 0;
    for (const WaveSystem& system : systems) {
        const glm::dvec2 along(std::cos(system.direction), std::sin(system.direction));
        const double phase = sea.get_peak_wavenumber(system) * glm::dot(along, pose.position) -
                             system.peak_omega * seconds;
        excess += *system.height / (0.12 * trajectory.length + 1) * (0.6 + 0.4 * std::cos(phase));
    }
    return 1 + std::tanh(excess);
}

}  // namespace

WakeFoam::WakeFoam(Synthesizer& synthesizer)
    : program_({gl::Program::load_stage("ship/wake_foam.vert"),
                gl::Program::load_stage("ship/wake_foam.frag")},
               {}),
      track_(std::size_t{8} * track_point_count),
      systems_(synthesizer.sea.get_roughest_parameters().systems) {
    for (std::size_t i = 0; i < systems_.size(); ++i) {
        if (systems_[i].height) continue;
        systems_[i].height =
            4 * std::sqrt(synthesizer.waves.get_integrals(synthesizer.sea.get_roughest_frame())
                              .systems[i]
                              .realized_variance);
    }
}

void WakeFoam::draw(const Sea& sea, const WakeGrid& wake_grid, int frame) {
    const ShipTrajectory& trajectory = *wake_grid.trajectory;
    const int side = wake_grid.grid.resolution;
    const double now = trajectory.get_seconds(frame);
    const double max_age = std::max(1.3 * wake_grid.grid.size / wake_grid.top_speed, 30.0);
    const double full_speed = 5.5 * std::pow(trajectory.length / 30, 0.15);
    std::vector<float> values;
    for (int point = 0; point < track_point_count; ++point) {
        const double fraction = point / (track_point_count - 1.0);
        const double age = max_age * fraction * fraction;
        const Pose pose = trajectory.get_pose_at_time(now - age);
        const glm::dvec2 velocity = trajectory.get_velocity(now - age);
        const glm::dvec2 position = pose.position - wake_grid.get_origin(frame);
        // Going astern, the stern is the bow.
        const glm::dvec2 forward =
            glm::dot(velocity, pose.forward) < 0 ? -pose.forward : pose.forward;
        const double speed = glm::length(velocity);
        const double intensity = pose.foam * glm::smoothstep(0.1 * full_speed, full_speed, speed) *
                                 std::pow(std::max(speed / full_speed, 1.0), 0.3) *
                                 compute_slamming_gain(sea, systems_, trajectory, pose, now - age) *
                                 (1 - glm::smoothstep(0.85, 1.0, fraction));
        for (const double value : {position.x, position.y, forward.x, forward.y, age, speed,
                                   intensity, wake_grid.grid.size / side / 2})
            values.push_back(to_float(value));
    }
    track_.upload(values);

    if (!textures_.contains(side)) textures_[side] = gl::make_texture(GL_RGBA32F, side, side);
    const GLuint texture = textures_[side].id();
    const gl::Handle target(glCreateFramebuffers, glDeleteFramebuffers);
    const gl::Handle no_attributes(glCreateVertexArrays, glDeleteVertexArrays);
    glNamedFramebufferTexture(target.id(), GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target.id());
    glBindVertexArray(no_attributes.id());
    glViewport(0, 0, side, side);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    program_.set_uniforms(make_hull_uniforms(wake_grid, frame, now));
    program_.bind();
    track_.bind_for_reading(0);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * track_point_count, 2);
    glDisable(GL_BLEND);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    // Without this, Zink starts the next compute shader before the draw has ended.
    glTextureBarrier();
    glFlush();
    glBindTextureUnit(0, texture);
}

}  // namespace ocean
