#include "fft/inverse_fft.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "gl/inputs.hpp"

namespace ocean::glsl {
#include "fft/inputs.glsl"
}

namespace ocean {
namespace {

// A pass costs about the same whatever its radix, up to 16. The number of stages is odd and the
// shorter passes come first, so the first always has three.
constexpr int max_stages_per_pass = 4;
constexpr int max_group_size = 256;
// The first two stages run within items of four points.
constexpr int item_bits = 2;
// A block of 2^17 points stays in a core's cache from pass to pass, and every driver binds 2^24.
constexpr int cached_bits = 17;
constexpr int max_binding_bits = 24;

constexpr std::size_t count_floats(int point_bits) {
    return std::size_t{2} << point_bits;
}

}  // namespace

InverseFft::InverseFft(int size, bool uses_small_blocks)
    : size_bits_(std::countr_zero(static_cast<unsigned>(size))) {
    const int row_stages = size_bits_ - 1;
    const int total = row_stages + size_bits_;
    const int min_block_bits = std::min(uses_small_blocks ? cached_bits : max_binding_bits, total);
    int stages_done = 0;
    for (int remaining = (total + max_stages_per_pass - 1) / max_stages_per_pass; remaining > 0;
         --remaining) {
        const int stages = (total - stages_done) / remaining;
        const int radix_bits = stages - (stages_done == 0 ? item_bits : 0);
        const int block_bits = std::max(min_block_bits, stages_done + stages);
        const int invocations = 1 << (block_bits - item_bits - radix_bits);
        const gl::Defines defines{
            {"RADIX_BITS", radix_bits},
            {"ROW_STAGES", std::clamp(row_stages - stages_done, 0, radix_bits)},
            {"GROUP_SIZE", std::min(invocations, max_group_size)}};
        if (stages_done + stages <= row_stages) ++row_passes_;
        passes_.push_back({stages_done, stages, count_floats(block_bits), invocations, defines});
        stages_done += stages;
    }
    assert(std::has_single_bit(static_cast<unsigned>(size)) && passes_.front().stages == 3);
}

void InverseFft::transform(const gl::Program& first_pass, const gl::Buffer& spectrum,
                           const gl::Buffer& field, bool is_band_limited) const {
    run_passes(passes_, first_pass, spectrum, field, 0, is_band_limited);
}

void InverseFft::transform_rows(const gl::Program& first_pass, const gl::Buffer& spectrum,
                                const gl::Buffer& rows, bool is_band_limited) const {
    run_passes(std::span(passes_).first(row_passes_), first_pass, spectrum, rows, 0,
               is_band_limited);
}

void InverseFft::transform_columns(const gl::Buffer& rows, const gl::Buffer& field) const {
    run_passes(std::span(passes_).subspan(row_passes_), get_program(passes_[row_passes_]), rows,
               field);
}

void InverseFft::differentiate_columns(const gl::Buffer& rows, float scale,
                                       const gl::Buffer& field) const {
    run_passes(std::span(passes_).subspan(row_passes_), get_program(passes_[row_passes_], true),
               rows, field, scale);
}

const gl::Program& InverseFft::get_program(const Pass& pass, bool differentiates) const {
    return programs_.get(differentiates ? "fft/derivative.comp" : "fft/pass.comp", pass.defines);
}

std::vector<int> InverseFft::make_bit_reversal(int count) {
    std::vector<int> order{0};
    for (int bit = count / 2; bit > 0; bit /= 2) {
        for (const int m : std::vector(order)) order.push_back(m + bit);
    }
    return order;
}

// Depth first: a pass runs on a block as soon as the passes before it have made all of that.
void InverseFft::run_passes(std::span<const Pass> passes, const gl::Program& first,
                            const gl::Buffer& source, const gl::Buffer& result, float scale,
                            bool is_band_limited) const {
    assert(source.size() == count_floats(2 * size_bits_ - 1) && result.size() == source.size());
    const std::size_t block = passes.front().block;
    const bool reads_spectrum = passes.front().stages_before == 0;
    // Half of a small block would not fill whole groups.
    const bool skips_rows = is_band_limited && size_bits_ >= 8;
    for (std::size_t end = block; end <= result.size(); end += block) {
        // A copy costs less than scattered stores to memory that is not in the cache.
        if (!reads_spectrum) result.copy(source, end - block, block);
        if (skips_rows) result.fill(0, end - block, block);
        for (std::size_t i = 0; i < passes.size() && end % passes[i].block == 0; ++i) {
            (i == 0 && reads_spectrum ? source : result).bind_for_reading(0);
            run_block(passes[i], i == 0 ? first : get_program(passes[i]), result,
                      end - passes[i].block, scale, skips_rows && i < row_passes_);
        }
    }
}

void InverseFft::run_block(const Pass& pass, const gl::Program& program, const gl::Buffer& result,
                           std::size_t start, float scale, bool skips_rows) const {
    const int row_stages = size_bits_ - 1;
    const int other_axis_stages = pass.stages_before < row_stages ? 0 : row_stages;
    program.set_uniforms(glsl::FftPass{
        .size_bits = size_bits_,
        .first_invocation = static_cast<int>(start / pass.block) * pass.invocations,
        .stride = (1 << pass.stages_before) >> item_bits,
        .twiddle_shift = std::max(other_axis_stages - item_bits, 0),
        .twiddle_turns = std::ldexp(0.5F, other_axis_stages - pass.stages_before),
        .derivative_scale = scale,
        .skipped = skips_rows ? pass.invocations / static_cast<int>(pass.block >> size_bits_) : 0});
    const std::size_t upper =
        pass.stages_before == 0 ? 0 : count_floats(pass.stages_before + pass.stages - 1);
    result.bind_for_writing(0, start, pass.block - upper);
    result.bind_for_writing(1, start + upper, pass.block - upper);
    program.dispatch(pass.invocations / (skips_rows ? 2 : 1));
}

}  // namespace ocean
