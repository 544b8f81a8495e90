// The 2D inverse FFT of a real field: f(x, y) = sum of F(m, n) e^(2 pi i (m x + n y) / N).
#pragma once

#include <span>
#include <vector>

#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"

namespace ocean {

class InverseFft {
public:
    /// Plans transforms of `size` by `size`, a power of two from 16 to 8192.
    /// Small blocks give the same values. They suit one thread; several would wait for each other.
    explicit InverseFft(int size, bool uses_small_blocks = gl::has_one_thread());

    /// The defines for a first pass: a shader that includes fft/first_pass.glsl and defines
    /// filter_value().
    const gl::Defines& get_first_pass_defines() const { return passes_.front().defines; }

    /// Both buffers hold size * size floats: `spectrum` in the order of shaders/fft/order.glsl, and
    /// `field` row by row. The first pass may read more textures, from unit 1 on. If
    /// `is_band_limited` is true, the spectrum must be 0 wherever |n| >= size / 4, and those rows
    /// are skipped.
    void transform(const gl::Program& first_pass, const gl::Buffer& spectrum,
                   const gl::Buffer& field, bool is_band_limited = false) const;

    /// transform() in two steps. `rows` receives the transform along rows, which can be completed
    /// more than once: as the field, and as its derivative along columns.
    void transform_rows(const gl::Program& first_pass, const gl::Buffer& spectrum,
                        const gl::Buffer& rows, bool is_band_limited = false) const;
    void transform_columns(const gl::Buffer& rows, const gl::Buffer& field) const;
    /// Each F(m, n) is taken times i n `scale`.
    void differentiate_columns(const gl::Buffer& rows, float scale, const gl::Buffer& field) const;

    /// A double for each value of a spectrum, in its order, from the square of (m, n)'s length.
    template <class Function>
    static gl::Buffer make_radial_table(int size, const Function& evaluate) {
        const std::vector<int> columns = make_bit_reversal(size / 2);
        const std::vector<int> row_indices = make_bit_reversal(size);
        std::vector<double> row(columns.size());
        gl::Buffer table(static_cast<std::size_t>(size) * size);
        const auto bytes = static_cast<GLsizeiptr>(row.size() * sizeof(double));
        for (int n = 0; n <= size / 2; ++n) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                row[i] = evaluate(columns[i] * columns[i] + n * n);
            }
            for (const int index : {row_indices[n], row_indices[(size - n) % size]}) {
                glNamedBufferSubData(table.id(), index * bytes, bytes, row.data());
            }
        }
        return table;
    }

    /// The storage index of F(m, n), for 0 <= m < size / 2.
    static std::size_t get_index(int size, int m, int n) {
        return std::size_t{1} * make_bit_reversal(size)[(n + size) % size] * (size / 2) +
               make_bit_reversal(size / 2)[m];
    }

    /// Calls `visit` with the storage index, m and n of each value of a spectrum.
    template <class Function>
    static void for_each_value(int size, const Function& visit) {
        const std::vector<int> columns = make_bit_reversal(size / 2);
        std::size_t index = 0;
        for (const int n : make_bit_reversal(size)) {
            for (const int m : columns) visit(index++, m, n < size / 2 ? n : n - size);
        }
    }

private:
    struct Pass {
        int stages_before;
        int stages;
        std::size_t block;  ///< The floats that one dispatch works on,
        int invocations;    ///< with this many invocations.
        gl::Defines defines;
    };

    static std::vector<int> make_bit_reversal(int count);
    const gl::Program& get_program(const Pass& pass, bool differentiates = false) const;
    void run_passes(std::span<const Pass> passes, const gl::Program& first,
                    const gl::Buffer& source, const gl::Buffer& result, float scale = 0,
                    bool is_band_limited = false) const;
    void run_block(const Pass& pass, const gl::Program& program, const gl::Buffer& result,
                   std::size_t start, float scale, bool skips_rows) const;

    int size_bits_;
    std::vector<Pass> passes_;
    std::size_t row_passes_ = 0;
    mutable gl::ProgramCache programs_;
};

}  // namespace ocean
