#include "statistics/integrals.hpp"

#include <algorithm>
#include <numeric>

namespace ocean {
namespace {

double get_ring_wavenumber(std::ptrdiff_t ring) {
    return Integrals::first_ring * std::exp(Integrals::ring_width * static_cast<double>(ring));
}

}  // namespace

double sum_rings(const std::vector<double>& rings) {
    return std::accumulate(rings.begin(), rings.end(), 0.0);
}

double find_peak_wavenumber(const std::vector<double>& rings, const Water& water) {
    std::vector<double> density;
    for (std::ptrdiff_t i = 0; i < std::ssize(rings); ++i) {
        density.push_back(rings[i] / (water.compute_omega(get_ring_wavenumber(i + 1)) -
                                      water.compute_omega(get_ring_wavenumber(i - 1))));
    }
    // A record is level for half a band below its first bin. If it peaks there, that bin is the
    // peak.
    const auto top = std::ranges::max_element(density);
    const auto is_lower = [&](double value) { return value < 0.9999 * *top; };
    const auto end = std::find_if(top, density.end(), is_lower);
    const auto start =
        std::find_if(std::make_reverse_iterator(top), density.rend(), is_lower).base();
    return get_ring_wavenumber((end - start > 6 ? std::prev(end) : top) - density.begin());
}

double find_wavelength_quantile(const std::vector<double>& rings, double fraction) {
    double remaining = fraction * sum_rings(rings);
    std::ptrdiff_t ring = 0;
    while (ring + 1 < std::ssize(rings) && (remaining -= rings[ring]) > 0) ++ring;
    return two_pi / get_ring_wavenumber(ring);
}

}  // namespace ocean
