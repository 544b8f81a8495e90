// Converts instruments' directional data to a record's sectors.
#pragma once

#include <cmath>
#include <complex>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "measured_spectra/record.hpp"

namespace ocean {

/// Lygre and Krogstad 1986: the maximum-entropy distribution with the Fourier coefficients c1 and
/// c2. Unlike the plain series it is never negative.
std::vector<double> compute_maximum_entropy_distribution(std::complex<double> c1,
                                                         std::optional<std::complex<double>> c2);

/// The Fourier coefficient of this order, from its size and the bearing that waves come from.
std::complex<double> make_fourier_coefficient(int order, double ratio, double bearing);

/// A wrapped normal distribution about `direction`, in degrees from +U. `ratio` is the magnitude of
/// its first Fourier coefficient.
std::vector<double> compute_wrapped_normal(double direction, double ratio);

/// In degrees, where a file gives a direction and no spread.
constexpr double default_spread = 30;

/// That magnitude, for a circular standard deviation in degrees.
double spread_to_ratio(double spread);

/// The directions of a table that has a density for each frequency and direction.
class DirectionGrid {
public:
    /// Of travel, in degrees from +U. One that is there twice, as 0 and 360, counts once.
    explicit DirectionGrid(const std::vector<double>& directions);

    bool is_valid() const { return column_by_direction_.size() >= 2 && column_count_ <= 1440; }
    std::size_t count_columns() const { return column_count_; }
    /// Adds a frequency from its densities, in m^2/Hz/degree. Negative ones, which a Fourier series
    /// leaves, count towards its energy and not towards its directions.
    void add_row(Record& record, double frequency, std::span<const double> densities) const;

private:
    std::size_t column_count_;
    std::map<double, std::size_t> column_by_direction_;
    double step_ = 360;
};

}  // namespace ocean
