// Runs the shader of one field, whose inputs have been computed.
#pragma once

#include "fft/inverse_fft.hpp"
#include "synth/fields.hpp"

namespace ocean {

using Planes = std::span<const gl::Buffer>;

/// A field of one cascade, with its grid and inputs resolved for the sea.
struct PassNode {
    const Field* field;
    Cascade grid;
    std::vector<const PassNode*> inputs;
    mutable const gl::Program* program = nullptr;
};

/// Runs a program that includes synth/compose.glsl, which writes these planes.
void run_composed(const gl::Program& program, Planes planes);

class PassRunner {
public:
    PassRunner(const Sea& sea, WaveTables& waves) : context_{sea, waves} {}

    /// `inputs` are the planes of the node's inputs, in order. If `completes_transform` is true, a
    /// row transform is followed by its column transform.
    void run(const PassNode& node, Instant instant, const std::vector<const gl::Buffer*>& inputs,
             Planes planes, bool completes_transform = false);

    const InverseFft& get_fft(int size) { return ffts_.try_emplace(size, size).first->second; }

private:
    gl::Defines make_defines(const PassNode& node);
    const gl::Program& prepare_program(const PassNode& node, Instant instant);

    PassContext context_;
    bool has_instant_ = false;
    gl::ProgramCache programs_;
    std::map<int, InverseFft> ffts_;
};

}  // namespace ocean
