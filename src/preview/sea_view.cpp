#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <bit>

#include "foam/cover.hpp"
#include "gl/context.hpp"
#include "preview/views.hpp"
#include "shore/domain.hpp"

namespace ocean {
namespace {

// Foam that no pixel would show is not worth its warm-up.
std::vector<std::string_view> list_visible_maps(const SceneEvaluator& evaluator) {
    const Sea& sea = evaluator.synthesizer.sea;
    const auto has_foam = [&](int frame) {
        return compute_foam_cover(sea, sea.get_parameters(frame)).coverage > 3e-4;
    };
    if (!evaluator.layers.empty() || std::ranges::any_of(sea.list_sample_frames(), has_foam))
        return {"displacement", "normal", "whitecaps"};
    return {"displacement", "normal"};
}

glm::uvec2 get_grid_size(glm::ivec2 size) {
    return glm::clamp(size * glm::ivec2(1, 2) / 4, 32, 1024);
}

// Near rows first, so that the depth test spares what they hide.
void draw_grid(glm::uvec2 grid) {
    std::vector<GLuint> indices;
    for (GLuint row = 0; row + 1 < grid.y; ++row) {
        for (GLuint corner = row * grid.x; corner + 1 < (row + 1) * grid.x; ++corner) {
            const GLuint next_row = corner + grid.x;
            indices.insert(indices.end(),
                           {corner, corner + 1, next_row, corner + 1, next_row + 1, next_row});
        }
    }
    const gl::Handle buffer(glCreateBuffers, glDeleteBuffers);
    glNamedBufferStorage(buffer.id(), static_cast<GLsizeiptr>(std::span(indices).size_bytes()),
                         indices.data(), 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.id());
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
}

Image read_framebuffer(glm::ivec2 size, int supersampling) {
    const glm::ivec2 render_size = supersampling * size;
    std::vector<glm::u8vec4> pixels(std::size_t{1} * render_size.x * render_size.y);
    glReadPixels(0, 0, render_size.x, render_size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    gl::finish();
    Image image = Image::make_blank(size.x, size.y);
    const int samples = supersampling * supersampling;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            glm::ivec3 sum(0);
            for (int i = 0; i < samples; ++i) {
                sum += glm::ivec3(pixels[(supersampling * y + i / supersampling) * render_size.x +
                                         supersampling * x + i % supersampling]);
            }
            image.set_pixel(x, size.y - 1 - y, glm::vec3(sum) / (255.0F * samples));
        }
    }
    return image;
}

gl::Handle make_depth_texture(const ShoreDomain& domain) {
    const int side = 2 * domain.resolution;
    Raster<float> depth(side, side);
    depth.for_each_cell([&](int x, int y, float& value) {
        value = to_float(domain.get_depth(domain.get_cell_position(x, y, side)));
    });
    gl::Handle image = gl::make_texture(GL_R32F, side, side);
    glTextureSubImage2D(image.id(), 0, 0, 0, side, side, GL_RED, GL_FLOAT, depth.values.data());
    gl::set_linear_filter(image, GL_CLAMP_TO_EDGE);
    return image;
}

// From the air, and a little aside of the way that the waves come in.
Camera frame_shore(Camera camera, const ShoreDomain& domain, const SeaState& state) {
    const double extent = std::max(domain.bed.size.x, domain.bed.size.y);
    camera.heading = camera.heading.value_or(state.direction + 30);
    const double heading = to_radians(*camera.heading);
    camera.position =
        domain.bed.centre - 0.6 * extent * glm::dvec2(std::cos(heading), std::sin(heading));
    camera.height = camera.height.value_or(0.4 * extent);
    camera.pitch = camera.pitch.value_or(32);
    return camera;
}

// From high on the ship's quarter, with its wake in view.
Camera frame_ship(Camera camera, const ShipTrajectory& trajectory, const SeaState& state) {
    const glm::dvec2 forward = trajectory.get_pose_at_frame(1).forward;
    const glm::dvec2 starboard(forward.y, -forward.x);
    camera.position =
        camera.position.value_or(trajectory.length * (3.2 * starboard - 4.0 * forward));
    camera.height = camera.height.value_or(2 * trajectory.length + state.baked_height);
    const glm::dvec2 view_vector = -0.8 * trajectory.length * forward - *camera.position;
    camera.heading =
        camera.heading.value_or(std::atan2(view_vector.y, view_vector.x) / to_radians(1));
    camera.pitch =
        camera.pitch.value_or(std::atan2(*camera.height, glm::length(view_vector)) / to_radians(1));
    return camera;
}

// By default it looks across the oncoming waves, from as low as the crests and the texels allow.
// Gentle waves show only from higher up, as rows. It stands back from a hero, and looks at it.
Camera complete_camera(Camera camera, const Sea& sea, WaveTables& waves) {
    const SeaState& state = waves.get_state();
    double highest = state.baked_height;
    for (const SeaState& keyframe : state.keyframes)
        highest = std::max(highest, keyframe.baked_height);
    double crest = 0;
    for (const Hero& hero : sea.heroes)
        crest = std::max(crest, get_crest_height(hero, sea, waves.get_integrator()));
    const bool is_gentle =
        state.baked_height < state.peak_wavelength / 55 && state.baked_slope_variance < 0.012;
    const double clearance =
        std::max({1.5 * highest, 1.15 * crest, is_gentle ? state.peak_wavelength / 7 : 0,
                  22 * sea.cascades.back().size / sea.cascades.back().resolution});
    camera.height = camera.height.value_or(clearance);
    if (!sea.heroes.empty()) {
        const glm::dvec2 hero(sea.heroes.front().position[0], sea.heroes.front().position[1]);
        if (camera.position && !camera.heading && *camera.position != hero) {
            camera.heading = std::atan2(hero.y - camera.position->y, hero.x - camera.position->x) /
                             to_radians(1);
        }
        const double heading = to_radians(camera.heading.value_or(state.direction + 155));
        const double distance = std::max(9 * crest, 0.6 * state.peak_wavelength);
        camera.position = camera.position.value_or(
            hero - distance * glm::dvec2(std::cos(heading), std::sin(heading)));
    }
    camera.heading = camera.heading.value_or(state.direction + 155);
    camera.position = camera.position.value_or(glm::dvec2(0));
    return camera;
}

}  // namespace

SeaView::SeaView(SceneEvaluator& evaluator, const Preset& preset, const Camera& requested,
                 glm::ivec2 size, int supersampling)
    : sea_(evaluator.synthesizer.sea),
      waves_(evaluator.synthesizer.waves),
      size_(size),
      supersampling_(supersampling),
      surface_(evaluator, list_visible_maps(evaluator), true),
      grid_(surface_.build_program({"preview/water.vert", "preview/surface_samples.frag"},
                                   {{"HAS_BED", preset.settings.bed ? 1 : 0}})),
      water_(surface_.build_program({"preview/sky.vert", "preview/water.frag"},
                                    {{"HAS_BED", preset.settings.bed ? 1 : 0}})),
      sky_(surface_.build_program({"preview/sky.vert", "preview/sky.frag"})),
      rest_positions_(gl::make_texture(GL_RGBA32F, supersampling * size.x, supersampling * size.y)),
      depth_(
          gl::make_texture(GL_DEPTH_COMPONENT32F, supersampling * size.x, supersampling * size.y)),
      pixels_(gl::make_texture(GL_RGBA8, supersampling * size.x, supersampling * size.y)) {
    const SeaState& state = waves_.get_state();
    const std::vector<Ship>& ships = preset.settings.ships;
    for (const Ship& ship : ships) trajectories_.emplace_back(ship, sea_.clock);
    if (!ships.empty())
        hull_.emplace(surface_.build_program({"preview/hull.vert", "preview/hull.frag"}));
    const std::array<double, 3>& colour = sea_.look.water.colour;
    look_.colour = {colour[0], colour[1], colour[2], 0};
    look_.clarity = to_float(sea_.look.water.clarity);
    camera_ = requested.followed_ship
                  ? frame_ship(requested, trajectories_.at(*requested.followed_ship - 1), state)
                  : requested;
    if (preset.settings.bed) {
        const ShoreDomain domain(preset, sea_);
        const Window window = domain.get_window();
        look_.window = {window[0], window[3], domain.side, -domain.side};
        bed_ = make_depth_texture(domain);
        if (!camera_.position) camera_ = frame_shore(camera_, domain, state);
    }
    camera_ = complete_camera(camera_, sea_, waves_);
    const Camera& camera = camera_;
    const double height = *camera.height;
    const double heading = to_radians(*camera.heading);
    const double pitch = to_radians(camera.pitch.value_or(7));
    const double spread = std::tan(to_radians(camera.field_of_view) / 2);
    const double half_height_angle = std::atan(spread * size.y / size.x);
    const auto make_direction = [](double azimuth, double elevation) {
        return glm::dvec3(glm::dvec2(std::cos(azimuth), std::sin(azimuth)) * std::cos(elevation),
                          std::sin(elevation));
    };
    const glm::dmat4 view = glm::lookAt({0, 0, 0}, make_direction(heading, -pitch),
                                        make_direction(heading, two_pi / 4 - pitch));
    const glm::dmat4 projection = glm::perspective(
        2 * half_height_angle, static_cast<double>(size.x) / size.y, height / 8, height * 1e5);
    scene_ = {glm::mat4(glm::translate(projection * view, {0, 0, -height})),
              glm::mat4(glm::inverse(projection * view)),
              {*camera.position, height, 0},
              {make_direction(heading - to_radians(38), to_radians(34)), 0},
              0};

    // The grid reaches past the view by as far as waves can carry water into it.
    const double overscan = 0.6 * state.get_displacement_bound() + height / 20;
    const double steepest = std::min(pitch + half_height_angle, to_radians(170));
    const double nearest = height / std::tan(std::max(steepest, 0.01));
    const double start = nearest - overscan - std::abs(nearest) * std::min(overscan / height, 0.7);
    grid_.set_uniforms(
        glsl::Fan{glm::vec2(make_direction(heading, 0)),
                  get_grid_size(size),
                  {std::atan2(height, start), 1e-4},
                  {overscan + spread * (height + overscan) * std::max(std::sin(pitch), 0.0),
                   1.05 * spread * std::cos(pitch)}});
}

Image SeaView::draw(int frame) {
    scene_.overcast = to_float(Look::compute_overcast(sea_.get_parameters(frame).wind));
    if (camera_.followed_ship) {
        const glm::dvec2 position =
            trajectories_[*camera_.followed_ship - 1].get_pose_at_frame(frame).position +
            *camera_.position;
        scene_.camera = {position, scene_.camera.z, 0};
    }
    sky_.set_uniforms(scene_);

    look_.visibility = to_float(sea_.look.compute_visibility(sea_.get_parameters(frame).wind));
    grid_.set_uniforms(scene_, look_);
    water_.set_uniforms(scene_, look_);
    glBindTextureUnit(31, bed_.id());
    surface_.set_frame(frame);
    const glm::ivec2 render_size = supersampling_ * size_;
    const gl::Handle target(glCreateFramebuffers, glDeleteFramebuffers);
    const gl::Handle no_attributes(glCreateVertexArrays, glDeleteVertexArrays);
    glNamedFramebufferTexture(target.id(), GL_COLOR_ATTACHMENT0, rest_positions_.id(), 0);
    glNamedFramebufferTexture(target.id(), GL_DEPTH_ATTACHMENT, depth_.id(), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target.id());
    glBindVertexArray(no_attributes.id());
    glViewport(0, 0, render_size.x, render_size.y);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT);
    surface_.bind(grid_);
    grid_.bind();
    draw_grid(get_grid_size(size_));

    // Where the grid is nearer than the sky.
    glNamedFramebufferTexture(target.id(), GL_COLOR_ATTACHMENT0, pixels_.id(), 0);
    glBindTextureUnit(30, rest_positions_.id());
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    surface_.bind(water_);
    water_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    for (const ShipTrajectory& trajectory : trajectories_) {
        const Pose pose = trajectory.get_pose_at_frame(frame);
        hull_->set_uniforms(scene_, glsl::Vessel{{pose.position, pose.forward},
                                                 {trajectory.length, trajectory.beam}});
        surface_.bind(*hull_);
        hull_->bind();
        draw_grid({glsl::HULL_POINTS, glsl::HULL_SECTIONS});
    }
    sky_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return read_framebuffer(size_, supersampling_);
}

}  // namespace ocean
