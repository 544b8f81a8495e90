#include "synth/passes.hpp"

#include <algorithm>
#include <limits>

#include "foam/ranks.hpp"

namespace ocean {
namespace {

// The largest storage block that OpenGL 4.5 guarantees.
constexpr std::size_t floats_per_block = (128U << 20) / sizeof(float);

// It reads single floats, and writes through two views of a plane that starts at minus infinity.
void run_scattered(const gl::Program& program, const std::vector<const gl::Buffer*>& inputs,
                   const gl::Buffer& plane, int resolution) {
    std::vector<gl::Handle> views;
    for (const gl::Buffer* input_node : inputs) {
        views.push_back(input_node->make_view(GL_R32F));
        glBindTextureUnit(views.size(), views.back().id());
    }
    plane.fill(-std::numeric_limits<float>::infinity());
    int unit = 0;
    for (const GLenum format : {GL_R32I, GL_R32UI}) {
        views.push_back(plane.make_view(format));
        glBindImageTexture(unit++, views.back().id(), 0, GL_FALSE, 0, GL_READ_WRITE, format);
    }
    program.set_uniforms(glsl::Part{});
    program.dispatch(resolution, resolution);
}

}  // namespace

void run_composed(const gl::Program& program, Planes planes) {
    const std::size_t size = planes.front().size();
    const std::size_t count = std::min(size, floats_per_block);
    for (std::size_t first = 0; first < size; first += count) {
        int binding = 0;
        for (const gl::Buffer& plane : planes) plane.bind_for_writing(binding++, first, count);
        program.set_uniforms(glsl::Part{0, static_cast<int>(first / 4)});
        program.dispatch(static_cast<int>(count / 4));
    }
}

void PassRunner::run(const PassNode& node, Instant instant,
                     const std::vector<const gl::Buffer*>& inputs, Planes planes,
                     bool completes_transform) {
    using enum Field::Kind;
    const Field& field = *node.field;
    const int resolution = node.grid.resolution;
    if (field.kind == columns || field.kind == derivative) {
        for (int i = 0; i < field.plane_count; ++i) {
            // Rows of a map run towards -V.
            if (field.kind == derivative)
                get_fft(resolution)
                    .differentiate_columns(*inputs[i], to_float(-node.grid.get_k_step()),
                                           planes[i]);
            if (field.kind == columns) get_fft(resolution).transform_columns(*inputs[i], planes[i]);
        }
        return;
    }
    const gl::Program& program = prepare_program(node, instant);
    if (field.starts_transform()) {
        const auto passes = field.kind == rows && !completes_transform ? &InverseFft::transform_rows
                                                                       : &InverseFft::transform;
        const bool is_band_limited =
            node.inputs.front()->field->kind == waves && context_.sea.is_band_limited(node.grid);
        for (int plane = 0; plane < field.plane_count; ++plane) {
            program.set_uniforms(glsl::Part{plane, 0});
            (get_fft(resolution).*passes)(program, *inputs.at(inputs.size() > 1 ? plane : 0),
                                          planes[plane], is_band_limited);
        }
        return;
    }
    if (field.kind == scattered) return run_scattered(program, inputs, planes.front(), resolution);
    if (field.kind == waves) context_.waves.bind(node.grid, context_.blend);
    for (std::size_t i = 0; i < inputs.size(); ++i)
        inputs[i]->bind_for_reading(static_cast<int>(i + 1));
    run_composed(program, planes);
    for (const gl::Buffer& plane : field.kind == ranked ? planes : Planes()) {
        std::vector<float> values = plane.download();
        rank_descending(values);
        plane.upload(values);
    }
}

// As shaders/synth/field_inputs.glsl lists them.
gl::Defines PassRunner::make_defines(const PassNode& node) {
    const Field& field = *node.field;
    gl::Defines defines =
        field.get_defines != nullptr ? field.get_defines(context_.sea, node.grid) : gl::Defines();
    defines["PLANES"] = field.plane_count;
    int input_count = 0;
    if (field.starts_transform()) {
        defines.merge(gl::Defines(get_fft(node.grid.resolution).get_first_pass_defines()));
    } else {
        defines["GROUP_SIZE"] =
            static_cast<int>(std::min<std::size_t>(node.grid.count_texels() / 4, 256));
        for (const PassNode* input_node : node.inputs) {
            std::string macro_name(input_node->field->name);
            for (char& letter : macro_name) letter = static_cast<char>(std::toupper(letter));
            const int bits = input_node->grid.get_size_bits();
            defines.insert(
                {{macro_name, input_count}, {macro_name + "_BITS", bits}, {"SOURCE_BITS", bits}});
            input_count += input_node->field->plane_count;
        }
    }
    if (input_count > 0) defines["SIZE_BITS"] = node.grid.get_size_bits();
    defines["INPUT_COUNT"] = input_count;
    return defines;
}

const gl::Program& PassRunner::prepare_program(const PassNode& node, Instant instant) {
    const Sea& sea = context_.sea;
    if (node.program == nullptr)
        node.program = &programs_.get(node.field->shader, make_defines(node));
    if (!std::exchange(has_instant_, true) || context_.instant != instant) {
        context_.instant = instant;
        context_.parameters = sea.get_parameters(instant.frame);
        context_.blend = find_blend(sea, instant.frame);
    }
    const SpectrumParameters& parameters = context_.parameters;
    glsl::FrameUniforms uniforms{
        .time = instant.time,
        .downwind = {std::cos(parameters.get_downwind()), std::sin(parameters.get_downwind())},
        .playback_rate = to_float(two_pi * parameters.speed / sea.clock.get_unit_seconds()),
        .choppiness = to_float(parameters.choppiness),
        .blend = to_float(context_.blend.weight),
        .level_offset = 0,
        .bound_wave_limit = 0,
        .variation = to_float(sea.variation)};
    if (sea.order == 2) {
        uniforms.level_offset =
            to_float(parameters.choppiness *
                     context_.waves.get_level_offset(node.grid.index, context_.blend));
        uniforms.bound_wave_limit = to_float(
            std::min(get_bound_wave_limit(sea, parameters, node.grid), node.grid.resolution / 4.0));
    }
    node.program->set_uniforms(make_tile_uniforms(sea, node.grid), uniforms);
    if (node.field->set_uniforms != nullptr) node.field->set_uniforms(*node.program, context_);
    return *node.program;
}

}  // namespace ocean
