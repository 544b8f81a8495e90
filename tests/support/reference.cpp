#include "support/reference.hpp"

#include <algorithm>

namespace test {
namespace {

void fft_2d(std::vector<Complex>& values, int size, int sign) {
    std::vector<Complex> line(size);
    for (const auto& [along, across] : {std::pair(1, size), {size, 1}}) {
        for (int j = 0; j < size; ++j) {
            for (int i = 0; i < size; ++i) line[i] = values[j * across + i * along];
            fft(line, sign);
            for (int i = 0; i < size; ++i) values[j * across + i * along] = line[i];
        }
    }
}

}  // namespace

std::array<std::uint32_t, 4> philox(std::array<std::uint32_t, 4> counter, std::uint64_t seed) {
    const auto high = [](std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); };
    const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    for (std::uint32_t round = 0; round < 10; ++round) {
        const std::uint64_t a = 0xD2511F53ULL * counter[0];
        const std::uint64_t b = 0xCD9E8D57ULL * counter[2];
        counter = {high(b) ^ counter[1] ^ (low(seed) + round * 0x9E3779B9U), low(b),
                   high(a) ^ counter[3] ^ (high(seed) + round * 0xBB67AE85U), low(a)};
    }
    return counter;
}

Complex xi(int m, int n, std::uint64_t seed, int cascade) {
    const auto word = [](int value) { return static_cast<std::uint32_t>(value); };
    const auto bits = philox({word(m), word(n), word(cascade), 0}, seed);
    const auto uniform = [&](int i) { return ((bits.at(i) >> 9) + 0.5) / (1 << 23); };
    return std::polar(std::sqrt(-2 * std::log(uniform(0))), 2 * pi * uniform(1));
}

void fft(std::vector<Complex>& values, int sign) {
    const std::size_t size = values.size();
    for (std::size_t i = 1, j = 0; i < size; ++i) {
        std::size_t bit = size / 2;
        for (; (j & bit) != 0; bit /= 2) j ^= bit;
        j ^= bit;
        if (i < j) std::swap(values[i], values[j]);
    }
    for (std::size_t half = 1; half < size; half *= 2) {
        const Complex step = std::polar(1.0, sign * pi / static_cast<double>(half));
        Complex w = 1;
        for (std::size_t k = 0; k < half; ++k, w *= step) {
            for (std::size_t i = k; i < size; i += 2 * half) {
                const Complex rotated = w * values[i + half];
                values[i + half] = values[i] - rotated;
                values[i] += rotated;
            }
        }
    }
}

Density make_phillips_density(double wind, double direction, double upwind, double damping) {
    return [=](double kx, double ky) {
        const double k = std::hypot(kx, ky);
        const double along =
            (kx * std::cos(direction * pi / 180) + ky * std::sin(direction * pi / 180)) / k;
        const double p = 0.0081 / (4 * pi) * std::exp(-1 / std::pow(k * wind * wind / g, 2)) /
                         std::pow(k, 4) * along * along * std::exp(-std::pow(k * damping, 2));
        return 2 * p * 2 * (along > 0 ? 1 - upwind : upwind);
    };
}

double compute_cell_variance(const Density& density, int m, int n, double size) {
    const int side =
        std::min(static_cast<int>(std::ceil(50.0 / std::max({std::abs(m), std::abs(n), 1}))), 16);
    const double step = 2 * pi / size;
    double sum = 0;
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            sum +=
                density((m + (i + 0.5) / side - 0.5) * step, (n + (j + 0.5) / side - 0.5) * step);
        }
    }
    return sum / (side * side) * step * step;
}

Pixels compute_direct_sum(const Density& density, double size, int resolution, double time,
                          double choppiness) {
    Pixels pixels(3, {resolution, std::vector<double>(1UL * resolution * resolution)});
    for (int m = -resolution / 2; m < resolution / 2; ++m) {
        for (int n = -resolution / 2; n < resolution / 2; ++n) {
            const double radius = std::hypot(m, n);
            const double t = std::clamp(2 - 4 * radius / resolution, 0.0, 1.0);
            if (radius == 0 || t == 0) continue;
            const Complex h0 = xi(m, n) / std::numbers::sqrt2 *
                               std::sqrt(compute_cell_variance(density, m, n, size) / 2) *
                               (t * t * (3 - 2 * t));
            const Complex displacement =
                h0 * std::polar(1.0, -std::sqrt(g * 2 * pi * radius / size) * time);
            for (int texel = 0; texel < resolution * resolution; ++texel) {
                const int row = texel / resolution;
                const double u = (texel % resolution + 0.5) / resolution;
                const double v = 1 - (row + 0.5) / resolution;
                // The wave at k and its conjugate at -k.
                const Complex wave = 2.0 * displacement * std::polar(1.0, 2 * pi * (m * u + n * v));
                pixels[0].values[texel] += choppiness * m / radius * (Complex(0, 1) * wave).real();
                pixels[1].values[texel] += choppiness * n / radius * (Complex(0, 1) * wave).real();
                pixels[2].values[texel] += wave.real();
            }
        }
    }
    return pixels;
}

Modes::Modes(const Plane& plane)
    : size_(plane.size), values_(plane.values.begin(), plane.values.end()) {
    fft_2d(values_, size_, -1);
}

Complex Modes::operator()(int m, int n) const {
    return values_[(-n & (size_ - 1)) * size_ + (m & (size_ - 1))] *
           std::polar(1.0, -pi * (m - n) / size_) / (1.0 * size_ * size_);
}

Plane differentiate(const Plane& plane, int axis, double size) {
    const int n = plane.size;
    std::vector<Complex> values(plane.values.begin(), plane.values.end());
    fft_2d(values, n, -1);
    for (int i = 0; i < n * n; ++i) {
        const int index = ((axis == 0 ? i % n : i / n) + n / 2) % n - n / 2;
        values[i] *= Complex(0, (axis == 0 ? 2 : -2) * pi * index / size / n / n);
    }
    fft_2d(values, n, 1);
    Plane result{n, {}};
    for (const Complex value : values) result.values.push_back(value.real());
    return result;
}

BakedWaves::BakedWaves(Sandbox& sandbox, const std::string& keys, double size, Dispersion omega)
    : directory_(sandbox.bake(fmt::format("{} tile.size={}", keys, size),
                              "-f 0 --maps displacement,velocity")),
      height_(sandbox.read_frame(directory_, 0)[2]),
      rate_(sandbox.read_frame(directory_, 0, "velocity")[2]),
      step_(2 * pi / size),
      omega_(std::move(omega)) {}

Complex BakedWaves::h0(int m, int n) const {
    return (height_(m, n) + Complex(0, 1) * rate_(m, n) / omega_(step_ * std::hypot(m, n))) / 2.0;
}

double BakedWaves::sum_variance(const Density& weight) const {
    double sum = 0;
    for (int m = 1 - height_.size() / 2; m < height_.size() / 2; ++m) {
        for (int n = 1 - height_.size() / 2; n < height_.size() / 2; ++n) {
            if (m != 0 || n != 0) sum += 2 * std::norm(h0(m, n)) * weight(m * step_, n * step_);
        }
    }
    return sum;
}

double BakedWaves::get_bearing() const {
    const double east = sum_variance([](double kx, double ky) { return -kx / std::hypot(kx, ky); });
    const double north =
        sum_variance([](double kx, double ky) { return -ky / std::hypot(kx, ky); });
    return std::fmod(std::atan2(east, north) * 180 / pi + 360, 360);
}

}  // namespace test
