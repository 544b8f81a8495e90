// The sea in double precision, written from the published formulas and sharing no code with the
// program.
#pragma once

#include <array>
#include <complex>
#include <cstdint>
#include <functional>
#include <numbers>
#include <vector>

#include "support/program.hpp"

namespace test {

using Complex = std::complex<double>;
constexpr double pi = std::numbers::pi;
constexpr double g = 9.81;

std::array<std::uint32_t, 4> philox(std::array<std::uint32_t, 4> counter, std::uint64_t seed);
/// The two normal numbers of wave (m, n).
Complex xi(int m, int n, std::uint64_t seed = 1, int cascade = 0);

/// In place: the sum of values[k] e^(sign 2 pi i k x / N).
void fft(std::vector<Complex>& values, int sign);

/// A variance density over wave vectors.
using Density = std::function<double(double kx, double ky)>;
/// F = 2P, with a share of it turned upwind.
Density make_phillips_density(double wind, double direction, double upwind = 0, double damping = 0);
/// The variance of cell (m, n), sampled as the program's documents say.
double compute_cell_variance(const Density& density, int m, int n, double size);

/// Along U, along V and up, by summing every wave at every texel centre.
Pixels compute_direct_sum(const Density& density, double size, int resolution, double time,
                          double choppiness);

/// The coefficients c(m, n) of a map, in the sum of c e^(i k.x) at its texel centres.
class Modes {
public:
    explicit Modes(const Plane& plane);
    Complex operator()(int m, int n) const;
    int size() const { return size_; }

private:
    int size_;
    std::vector<Complex> values_;
};

/// The map's derivative along U (axis 0) or V (1), by Fourier series.
Plane differentiate(const Plane& plane, int axis, double size);

/// The waves h0 of a bake, from the height and its rate at time 0.
class BakedWaves {
public:
    using Dispersion = std::function<double(double k)>;

    BakedWaves(
        Sandbox& sandbox, const std::string& keys, double size,
        Dispersion omega = [](double k) { return std::sqrt(g * k); });

    Complex h0(int m, int n) const;
    /// The variance that the program gave this cell, with its random numbers divided out.
    double compute_cell_variance(int m, int n) const {
        return 4 * std::norm(h0(m, n)) / std::norm(xi(m, n));
    }
    /// The sum of weight(kx, ky) times each wave's variance.
    double sum_variance(const Density& weight = [](double, double) { return 1.0; }) const;
    /// Averaged over time.
    double get_significant_height() const { return 4 * std::sqrt(sum_variance()); }
    /// The compass bearing that the waves come from, weighted by energy.
    double get_bearing() const;

private:
    std::string directory_;
    Modes height_;
    Modes rate_;
    double step_;
    Dispersion omega_;
};

}  // namespace test
