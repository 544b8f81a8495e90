// The unknown is what the bed scatters, which a sponge about the window takes away. Land is a wall,
// and the shallows before it absorb, so a cliff reflects and a beach does not.
#include "shore/mild_slope.hpp"

#include <Eigen/SparseLU>
#include <glm/common.hpp>

#include "base/error.hpp"

namespace ocean {
namespace {

using Complex = std::complex<float>;

struct Medium {
    double k = 0;
    double conduction = 0;  ///< The phase speed times the group speed; 0 on land.
    double loss = 0;        ///< The fraction of the amplitude that is lost per radian.
};

Medium make_medium(const ShoreDomain& domain, double omega, double depth) {
    const double k = two_pi / domain.compute_wavelength(omega, depth);
    return {k,
            omega * omega / (k * k) * (0.5 + k * depth / std::sinh(std::min(2 * k * depth, 50.0)))};
}

// Numbers the wet cells by nested dissection, which keeps the factors sparse.
void order_by_dissection(Raster<Medium>& media, Raster<int>& indices, glm::ivec2 low,
                         glm::ivec2 high, int& next) {
    const int axis = high.x - low.x >= high.y - low.y ? 0 : 1;
    if (high[axis] - low[axis] > 3) {
        glm::ivec2 first_end = high;
        glm::ivec2 second_start = low;
        first_end[axis] = (low[axis] + high[axis]) / 2;
        second_start[axis] = first_end[axis] + 1;
        order_by_dissection(media, indices, low, first_end, next);
        order_by_dissection(media, indices, second_start, high, next);
        low[axis] = first_end[axis];
        high[axis] = second_start[axis];
    }
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x)
            indices(x, y) = media(x, y).conduction > 0 ? next++ : -1;
    }
}

class MildSlopeSolver {
public:
    MildSlopeSolver(const ShoreDomain& domain, double wave_height, double omega)
        : domain_(domain),
          inner_(static_cast<int>(std::clamp(
              7 * domain.side / domain.compute_wavelength(omega, std::min(1.2, domain.water.depth)),
              160.0, 1.0 * domain.cell_count))),
          step_(domain.side / inner_),
          open_(make_medium(domain, omega, domain.water.depth)),
          sponge_width_(std::clamp(static_cast<int>(0.8 * two_pi / open_.k / step_), 10, 50)),
          media_(inner_ + 2 * sponge_width_, inner_ + 2 * sponge_width_),
          indices_(media_.width, media_.height) {
        // No wave may be shorter than five cells.
        const double max_wavenumber = two_pi / (5 * step_);
        const double min_depth = std::min(
            std::max(
                std::atanh(std::min(omega * omega / domain.water.gravity / max_wavenumber, 0.99)) /
                    max_wavenumber,
                0.4),
            domain.water.depth);
        media_.for_each_cell([&](int x, int y, Medium& medium) {
            const double depth = get_cell_depth(x, y);
            if (depth <= 0) return;
            medium = make_medium(domain, omega, std::max(depth, min_depth));
            medium.loss =
                0.55 * (1 - glm::smoothstep(0.0, std::min(1.1, 0.3 * domain.water.depth), depth));
            // High waves break on a bank of rubble too, which is too narrow for that to take them.
            const double breaking = std::min(1.3 * wave_height, 0.7 * domain.water.depth);
            if (depth >= breaking) return;
            medium.loss +=
                0.9 * (1 - glm::smoothstep(0.0, breaking, depth)) *
                domain.get_steepness(
                    domain.get_cell_position(x - sponge_width_, y - sponge_width_, inner_), step_);
        });
        order_by_dissection(media_, indices_, {0, 0}, {media_.width, media_.height},
                            unknown_count_);
        factorise();
    }

    Transfer solve(double heading) {
        Transfer waves(media_.width, media_.height);
        waves.for_each_cell([&](int x, int y, Complex& wave) {
            wave =
                std::polar(1.0, open_.k * step_ * (x * std::cos(heading) - y * std::sin(heading)));
        });
        Eigen::VectorXcf sources = Eigen::VectorXcf::Zero(unknown_count_);
        indices_.for_each_cell([&](int x, int y, int index) {
            if (index < 0 || get_sponge_loss(x, y) > 0) return;
            std::complex<double> sum =
                (compute_stiffness(open_, 0) - compute_stiffness(media_(x, y), 0)) *
                std::complex<double>(waves(x, y));
            for_each_neighbour(x, y, [&](int i, int j, double conduction) {
                sum += (1 - conduction) * std::complex<double>(waves(i, j) - waves(x, y));
            });
            sources[index] = sum;
        });
        const Eigen::VectorXcf scattered = solver_.solve(sources);
        if (!scattered.allFinite())
            throw Failure("the shore's waves cannot be solved. Change shore.level a little.");
        Raster<char> is_wet(media_.width, media_.height);
        waves.for_each_cell([&](int x, int y, Complex& wave) {
            is_wet(x, y) = indices_(x, y) >= 0 ? 1 : 0;
            wave = is_wet(x, y) != 0 ? 1.0F + scattered[indices_(x, y)] * std::conj(wave) : 0;
        });
        waves.extrapolate(is_wet, 2 + static_cast<int>(40 / step_));
        return resample_to_domain(waves);
    }

private:
    // A wall that is thinner than a cell still closes it.
    double get_cell_depth(int x, int y) const {
        const int sample_count = std::clamp(
            static_cast<int>(std::ceil(step_ * domain_.bed.heights.width / domain_.bed.size.x)), 1,
            5);
        double sum = 0;
        for (int sample = 0; sample < sample_count * sample_count; ++sample) {
            const glm::dvec2 offset =
                (glm::dvec2(glm::ivec2(sample % sample_count, sample / sample_count)) + 0.5) /
                    (1.0 * sample_count) -
                0.5;
            const double depth = domain_.get_depth(domain_.get_cell_position(
                x - sponge_width_ + offset.x, y - sponge_width_ + offset.y, inner_));
            if (depth <= 0) return depth;
            sum += depth;
        }
        return sum / (sample_count * sample_count);
    }

    double get_sponge_loss(int x, int y) const {
        const int edge = std::min({x, y, media_.width - 1 - x, media_.height - 1 - y});
        return 0.9 * std::pow(std::max(1 - 1.0 * edge / sponge_width_, 0.0), 2);
    }

    // The stencil sees a wave as a little longer than it is. This allows for that, over all
    // directions.
    std::complex<double> compute_stiffness(const Medium& medium, double extra_loss) const {
        const double kh = medium.k * step_;
        const std::complex<double> damped(1, medium.loss + extra_loss);
        return medium.conduction / open_.conduction * kh * kh * (1 - kh * kh / 16) * damped *
               damped;
    }

    template <class Function>
    void for_each_neighbour(int x, int y, const Function& visit) const {
        for (const auto& [i, j] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            if (!media_.contains(i, j)) continue;
            const double other = media_.at(i, j).conduction;
            visit(i, j,
                  other > 0 ? (other + media_.at(x, y).conduction) / 2 / open_.conduction : 0);
        }
    }

    void factorise() {
        std::vector<Eigen::Triplet<Complex>> entries;
        indices_.for_each_cell([&](int x, int y, int index) {
            if (index < 0) return;
            // A small uniform loss prevents resonance in a closed basin.
            std::complex<double> diagonal =
                compute_stiffness(media_(x, y), get_sponge_loss(x, y) + 1e-4);
            for_each_neighbour(x, y, [&](int i, int j, double conduction) {
                diagonal -= conduction;
                if (conduction > 0)
                    entries.emplace_back(index, indices_(i, j), static_cast<float>(conduction));
            });
            entries.emplace_back(index, index, Complex(diagonal));
        });
        Eigen::SparseMatrix<Complex> matrix(unknown_count_, unknown_count_);
        matrix.setFromTriplets(entries.begin(), entries.end());
        solver_.isSymmetric(true);
        solver_.setPivotThreshold(0.001F);
        solver_.compute(matrix);
        if (solver_.info() != Eigen::Success)
            throw Failure("the shore's waves cannot be solved: {}", solver_.lastErrorMessage());
    }

    Transfer resample_to_domain(const Transfer& solved) const {
        const double scale = 1.0 * inner_ / domain_.resolution;
        Transfer result =
            solved.resample_cubic(domain_.resolution, 0.5 * scale - 0.5 + sponge_width_, scale);
        result.for_each_cell([&](int x, int y, Complex& value) {
            const float weight = to_float(
                domain_.get_blend_weight(domain_.get_cell_position(x, y, domain_.resolution)));
            value = 1 - weight + weight * value;
        });
        return result;
    }

    const ShoreDomain& domain_;
    int inner_;
    double step_;
    Medium open_;
    int sponge_width_;
    Raster<Medium> media_;
    Raster<int> indices_;
    int unknown_count_ = 0;
    Eigen::SparseLU<Eigen::SparseMatrix<Complex>, Eigen::NaturalOrdering<int>> solver_;
};

// The factors decay to denormals, which are about a hundred times slower to process.
class ScopedFlushToZero {
public:
#ifdef __SSE2__
    ScopedFlushToZero() { __builtin_ia32_ldmxcsr(saved_state_ | 0x8040U); }
    ~ScopedFlushToZero() { __builtin_ia32_ldmxcsr(saved_state_); }
    ScopedFlushToZero(const ScopedFlushToZero&) = delete;
    ScopedFlushToZero& operator=(const ScopedFlushToZero&) = delete;

private:
    unsigned saved_state_ = __builtin_ia32_stmxcsr();
#endif
};

}  // namespace

std::vector<Transfer> solve_transfers(const ShoreDomain& domain, double wave_height, double omega,
                                      const std::vector<double>& headings) {
    [[maybe_unused]] const ScopedFlushToZero flush_to_zero;
    MildSlopeSolver solver(domain, wave_height, omega);
    std::vector<Transfer> transfers;
    transfers.reserve(headings.size());
    for (const double heading : headings) transfers.push_back(solver.solve(heading));
    return transfers;
}

}  // namespace ocean
