#include "ship/wake.hpp"

#include <glm/common.hpp>

namespace ocean {
namespace {

// Velocity is the change over this many seconds each way.
constexpr double difference_seconds = 0.004;

std::int64_t get_span(std::int64_t step) {
    return (step - (step < 0 ? glsl::STEPS_PER_SPAN - 1 : 0)) / glsl::STEPS_PER_SPAN;
}

}  // namespace

glsl::Hull make_hull_uniforms(const WakeGrid& wake_grid, int frame, double seconds) {
    const ShipTrajectory& trajectory = *wake_grid.trajectory;
    return {{trajectory.length, trajectory.beam, trajectory.draught, 0},
            glm::vec2(wake_grid.get_centre(seconds) - wake_grid.get_origin(frame)),
            glm::vec2(wake_grid.get_origin(frame)),
            to_float(wake_grid.grid.size)};
}

// Transverse waves fall behind at half the ship's speed, and are remembered until they have left.
Wake::Wake(ComputeDispatcher& dispatcher, const WakeGrid& wake_grid)
    : dispatcher_(dispatcher),
      grid_(wake_grid),
      step_seconds_(1.6 * wake_grid.grid.size / wake_grid.top_speed / (glsl::NODE_COUNT - 1) /
                    glsl::STEPS_PER_SPAN),
      nodes_(make_planes(glsl::NODE_COUNT, 2 * wake_grid.grid.count_texels())),
      latest_(make_planes(2, 2 * wake_grid.grid.count_texels())),
      linear_(make_planes(4, wake_grid.grid.count_texels())),
      shape_(make_planes(4, wake_grid.grid.count_texels())) {}

const gl::Buffer& Wake::get_node(std::int64_t index) const {
    return nodes_[(index % glsl::NODE_COUNT + glsl::NODE_COUNT) % glsl::NODE_COUNT];
}

// From the start of a piece to each of these times in turn.
glsl::Impulses Wake::make_impulses(std::int64_t first, const std::vector<double>& ends) const {
    const ShipTrajectory& trajectory = *grid_.trajectory;
    const double span = glsl::STEPS_PER_SPAN * step_seconds_;
    const double span_start =
        static_cast<double>(get_span(first) * glsl::STEPS_PER_SPAN) * step_seconds_;
    const glm::dvec2 origin = trajectory.get_pose_at_time(span_start).position;
    glsl::Impulses impulses{};
    const double span_end =
        static_cast<double>((get_span(first) + 1) * glsl::STEPS_PER_SPAN) * step_seconds_;
    impulses.later = {trajectory.get_pose_at_time(span_end).position - origin, span, 0};
    const auto get_pose = [&](double seconds) {
        const Pose pose = trajectory.get_pose_at_time(seconds);
        return glm::vec4(pose.position - origin, pose.forward);
    };
    double start = static_cast<double>(first) * step_seconds_;
    impulses.poses[0] = get_pose(start);
    for (const double end : ends) {
        const double middle = (start + end) / 2;
        impulses.steps[impulses.count] = {middle - span_start, end - start,
                                          (middle - span_start) / span,
                                          trajectory.get_pose_at_time(middle).waves};
        impulses.poses[++impulses.count] = get_pose(end);
        start = end;
    }
    return impulses;
}

void Wake::advance(std::int64_t step) {
    const std::int64_t oldest = (get_span(step) + 1 - glsl::NODE_COUNT) * glsl::STEPS_PER_SPAN;
    if (!steps_done_ || *steps_done_ < oldest || *steps_done_ > step) {
        steps_done_ = oldest;
        for (const gl::Buffer& buffer : nodes_) buffer.fill(0);
    }
    for (std::int64_t& done = *steps_done_; done < step;) {
        const std::int64_t first = done;
        const std::int64_t span = get_span(first);
        std::vector<double> ends;
        while (done < step && get_span(done) == span)
            ends.push_back(static_cast<double>(++done) * step_seconds_);
        const PlaneList plane_pair{&get_node(span), &get_node(span + 1)};
        dispatcher_.run_composed("ship/impulse.comp", {}, grid_.grid, plane_pair, plane_pair,
                                 make_hull_uniforms(grid_, 0, 0), make_impulses(first, ends));
        if (get_span(done) != span) get_node(span + 2).fill(0);
    }
}

void Wake::compute_shape(int frame, double time_offset, Planes planes) {
    const ShipTrajectory& trajectory = *grid_.trajectory;
    const Cascade& grid = grid_.grid;
    const double now = trajectory.get_seconds(frame) + time_offset;
    const auto step = static_cast<std::int64_t>(
        std::floor((trajectory.get_seconds(frame) - difference_seconds) / step_seconds_));
    const std::int64_t span = get_span(step);
    const glsl::Hull hull = make_hull_uniforms(grid_, frame, now);
    advance(step);
    dispatcher_.run_composed("ship/impulse.comp", {}, grid, {&get_node(span), &get_node(span + 1)},
                             list_planes(latest_), hull, make_impulses(step, {now}));

    glsl::WakeHistory past{};
    past.span = to_float(glsl::STEPS_PER_SPAN * step_seconds_);
    PlaneList inputs{&latest_[1], latest_.data()};
    for (int i = 0; i < glsl::NODE_COUNT; ++i) {
        const double node_time =
            static_cast<double>((span + 1 - i) * glsl::STEPS_PER_SPAN) * step_seconds_;
        const double age_fraction = (now - node_time) / past.span / (glsl::NODE_COUNT - 1);
        past.nodes[i] = {trajectory.get_pose_at_time(node_time).position - grid_.get_origin(frame),
                         now - node_time, 1 - glm::smoothstep(0.7, 1.0, age_fraction)};
        if (i > 1) inputs.push_back(&get_node(span + 1 - i));
    }
    const Planes linear(linear_);
    dispatcher_.run_composed("ship/spectrum.comp", {}, grid, inputs, {&linear[3]}, hull, past);
    glsl::FrameUniforms uniforms{};
    uniforms.choppiness = 1;
    dispatcher_.run_transform(
        "synth/shift.comp", {{"FINITE_DEPTH", dispatcher_.synthesizer.sea.water.is_deep() ? 0 : 1}},
        grid, linear[3], linear.first(2), uniforms);
    dispatcher_.run_transform("synth/sum.comp", {}, grid, linear[3], linear.subspan(2, 1));
    dispatcher_.run_composed("ship/shape.comp", {}, grid, list_planes(linear.first(3)),
                             list_planes(planes), hull);
}

Planes Wake::get_shape(int frame) {
    if (std::exchange(frame_, frame) != frame) compute_shape(frame, 0, shape_);
    return shape_;
}

void Wake::render_velocity(int frame, Planes channels) {
    if (neighbours_.empty()) neighbours_ = make_planes(8, grid_.grid.count_texels());
    const Planes plane_pair(neighbours_);
    compute_shape(frame, -difference_seconds, plane_pair.first(4));
    compute_shape(frame, difference_seconds, plane_pair.last(4));
    dispatcher_.run_composed(
        "synth/difference.comp", {}, grid_.grid,
        list_planes(plane_pair.first(3), plane_pair.subspan(4, 3)), list_planes(channels),
        glsl::Scaling{to_float(dispatcher_.synthesizer.sea.get_parameters(frame).speed /
                               (2 * difference_seconds))});
}

}  // namespace ocean
