#include "fft/inverse_fft.hpp"

#include "gl/context.hpp"
#include "support/reference.hpp"

namespace test {

namespace {

// White noise that is Hermitian on the axis and zero on the Nyquist row.
std::complex<float> make_noise(int m, int n, int size) {
    if (n == size / 2 || (m == 0 && n == 0)) return 0;
    if (m == 0 && n > size / 2) return std::conj(make_noise(0, size - n, size));
    std::uint64_t bits = (1ULL * m * size + n + 1) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 31)) * 0xBF58476D1CE4E5B9ULL;
    return {static_cast<float>(bits >> 48) / 32768 - 1,
            static_cast<float>((bits >> 32) & 0xFFFF) / 32768 - 1};
}

std::vector<int> make_bit_reversal(int count) {
    std::vector<int> order(count);
    for (int i = 1; i < count; ++i) order[i] = order[i / 2] / 2 + (i % 2) * count / 2;
    return order;
}

// Uploads the spectrum, and returns the exact sums along m for each of the columns.
std::vector<std::vector<Complex>> upload_noise(const ocean::gl::Buffer& buffer, int size,
                                               const std::vector<int>& columns) {
    std::vector<std::vector<Complex>> sums(columns.size(), std::vector<Complex>(size));
    std::vector<Complex> roots(size);
    for (int i = 0; i < size; ++i) roots[i] = std::polar(1.0, 2 * pi * i / size);
    const std::vector<int> ms = make_bit_reversal(size / 2);
    const auto row_bytes = static_cast<GLsizeiptr>(size * sizeof(float));
    std::vector<std::complex<float>> row(ms.size());
    GLintptr offset = 0;
    for (const int n : make_bit_reversal(size)) {
        std::vector<Complex> line(size);
        for (std::size_t i = 0; i < ms.size(); ++i) {
            row[i] = make_noise(ms[i], n, size);
            line[ms[i]] = Complex(row[i]) * (ms[i] == 0 ? 1.0 : 2.0);
        }
        glNamedBufferSubData(buffer.id(), std::exchange(offset, offset + row_bytes), row_bytes,
                             row.data());
        const bool all = std::ssize(columns) == size;
        if (all) fft(line, 1);
        for (std::size_t c = 0; c < columns.size(); ++c) {
            if (all) sums[c][n] = line[c];
            for (int m = 0; !all && m < size / 2; ++m) {
                sums[c][n] += line[m] * roots[m * columns[c] & (size - 1)];
            }
        }
    }
    return sums;
}

}  // namespace

TEST_CASE("the reference FFT is the plain sum") {
    std::vector<Complex> values{{1, 2},  {0, -1}, {3, 0}, {0.5, 0.25},
                                {-2, 1}, {0, 0},  {1, 1}, {4, -3}};
    const auto given = values;
    fft(values, 1);
    for (int x = 0; x < 8; ++x) {
        Complex sum;
        for (int k = 0; k < 8; ++k) sum += given[k] * std::polar(1.0, 2 * pi * k * x / 8);
        CHECK(std::abs(values[x] - sum) < 1e-13);
    }
}

TEST_CASE("the FFT is within 121 dB of double precision at every size") {
    const ocean::gl::Context context;
    for (int size = 16; size <= 8192; size *= 2) {
        // Every texel up to 1024, and whole columns above.
        std::vector<int> columns{size / 3, size - 2};
        if (size <= 1024) columns.clear();
        for (int x = 0; size <= 1024 && x < size; ++x) columns.push_back(x);

        const ocean::gl::Buffer spectrum(1UL * size * size);
        const ocean::gl::Buffer field(spectrum.size(), ocean::gl::Buffer::Memory::host);
        auto exact = upload_noise(spectrum, size, columns);
        const ocean::InverseFft transform(size);
        transform.transform(
            ocean::gl::Program("synth/sum.comp", transform.get_first_pass_defines()), spectrum,
            field);
        ocean::gl::finish();

        double signal = 0;
        double error = 0;
        for (std::size_t c = 0; c < columns.size(); ++c) {
            fft(exact[c], 1);
            for (int y = 0; y < size; ++y) {
                signal += std::pow(exact[c][y].real(), 2);
                error += std::pow(field.data()[y * size + columns[c]] - exact[c][y].real(), 2);
            }
        }
        const double decibels = 10 * std::log10(signal / error);
        MESSAGE(size, ": ", decibels, " dB");
        CHECK(decibels > 121);
    }
}

TEST_CASE("the derivative from row to row is within 121 dB at every size") {
    const ocean::gl::Context context;
    for (int size = 16; size <= 4096; size *= 2) {
        const std::vector<int> columns{size / 3, size - 2};
        const ocean::gl::Buffer spectrum(1UL * size * size);
        const ocean::gl::Buffer rows(spectrum.size());
        const ocean::gl::Buffer field(spectrum.size());
        auto exact = upload_noise(spectrum, size, columns);
        const ocean::InverseFft transform(size);
        transform.transform_rows(
            ocean::gl::Program("synth/sum.comp", transform.get_first_pass_defines()), spectrum,
            rows);
        transform.differentiate_columns(rows, 0.5, field);
        const std::vector<float> actual = field.download();
        Plane signal{1, {}};
        Plane error{1, {}};
        for (std::size_t c = 0; c < columns.size(); ++c) {
            for (int n = 0; n < size; ++n)
                exact[c][n] *= Complex(0, 0.5 * (n < size / 2 ? n : n - size));
            fft(exact[c], 1);
            for (int y = 0; y < size; ++y) {
                signal.values.push_back(exact[c][y].real());
                error.values.push_back(actual[y * size + columns[c]] - exact[c][y].real());
            }
        }
        CHECK_MESSAGE(20 * std::log10(signal.get_rms() / error.get_rms()) > 121, size);
    }
}

TEST_CASE("leaving out the empty rows of a narrow spectrum changes nothing") {
    const ocean::gl::Context context;
    for (const int size : {64, 256, 512, 1024, 2048}) {
        const ocean::gl::Buffer spectrum(1UL * size * size);
        const ocean::gl::Buffer field(spectrum.size());
        upload_noise(spectrum, size, {});
        int row = 0;
        for (const int n : make_bit_reversal(size)) {
            if (n >= size / 4 && n <= 3 * size / 4) spectrum.fill(0, 1UL * row * size, size);
            ++row;
        }
        for (const bool in_small_blocks : {false, true}) {
            const ocean::InverseFft transform(size, in_small_blocks);
            const ocean::gl::Program first("synth/sum.comp", transform.get_first_pass_defines());
            transform.transform(first, spectrum, field);
            const std::vector<float> complete = field.download();
            transform.transform(first, spectrum, field, true);
            CAPTURE(size);
            CHECK((field.download() == complete && complete[1] != 0));
        }
    }
}

TEST_CASE("small blocks and a pause after the rows give the same bits") {
    const ocean::gl::Context context;
    for (const int size : {16, 512, 1024, 2048}) {
        const ocean::gl::Buffer spectrum(1UL * size * size);
        const ocean::gl::Buffer rows(spectrum.size());
        const ocean::gl::Buffer field(spectrum.size());
        upload_noise(spectrum, size, {});
        std::vector<std::vector<float>> fields;
        std::vector<std::vector<float>> derivatives;
        for (const bool in_small_blocks : {false, true}) {
            const ocean::InverseFft transform(size, in_small_blocks);
            const ocean::gl::Program first("synth/sum.comp", transform.get_first_pass_defines());
            transform.transform(first, spectrum, field);
            fields.push_back(field.download());
            transform.transform_rows(first, spectrum, rows);
            transform.differentiate_columns(rows, 1, field);
            derivatives.push_back(field.download());
            transform.transform_columns(rows, field);
            fields.push_back(field.download());
        }
        CAPTURE(size);
        CHECK(std::ranges::count(fields, fields[0]) == 4);
        CHECK((derivatives[0] == derivatives[1] && derivatives[0] != fields[0]));
    }
}

}  // namespace test
