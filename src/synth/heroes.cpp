#include "synth/heroes.hpp"

#include <Eigen/LU>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "synth/surface.hpp"

namespace ocean {
namespace {

using Complex = std::complex<double>;

// A wave of the window, with its amplitude on a hero's frame.
struct Wave {
    std::size_t index;
    glm::dvec2 k;
    double frequency;
    double amplitude;
};

// The target change of one quantity, and its response to each wave's random amplitude.
struct Constraint {
    std::vector<std::complex<float>> response;
    double target;
    const std::vector<float>& weights;  ///< The prior variance of each amplitude's change.
};

// `count` is a multiple of 16. The partial sums are independent, so the compiler can vectorise
// them.
float compute_dot_product(const float* a, const float* b, std::size_t count) {
    std::array<float, 16> lanes{};
    for (std::size_t k = 0; k < count; k += lanes.size()) {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane] += a[k + lane] * b[k + lane];
    }
    return std::accumulate(lanes.begin(), lanes.end(), 0.0F);
}

// Returns the weight of each response. The responses are nearly dependent, so the system is
// regularised.
Eigen::VectorXd solve_constraints(const std::vector<Constraint>& constraints) {
    const auto count = std::ssize(constraints);
    Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(count, count);
    // A block of every response stays in the cache.
    std::array<std::complex<float>, 256> weighted;
    for (std::size_t first = 0; first < constraints.front().response.size();
         first += weighted.size()) {
        for (Eigen::Index j = 0; j < count; ++j) {
            for (std::size_t k = 0; k < weighted.size(); ++k)
                weighted[k] =
                    constraints[j].weights[first + k] * constraints[j].response[first + k];
            for (Eigen::Index i = 0; i < count; ++i) {
                matrix(i, j) += compute_dot_product(
                    reinterpret_cast<const float*>(&constraints[i].response[first]),
                    reinterpret_cast<const float*>(weighted.data()), 2 * weighted.size());
            }
        }
    }
    Eigen::VectorXd targets(count);
    for (Eigen::Index i = 0; i < count; ++i) {
        matrix(i, i) = matrix(i, i) * (1 + 2e-4) + 1e-30;
        targets[i] = constraints[i].target;
    }
    return matrix.partialPivLu().solve(targets);
}

// Samples the surface around one hero, and derives the constraints that correct it.
class HeroSolver {
public:
    static constexpr std::size_t max_rival_count = 6;
    static constexpr std::size_t max_constraint_count = max_rival_count + 3;

    HeroSolver(const Sea& sea, const Hero& hero, WaveTables& tables, int window)
        : sea_(sea),
          hero_(hero),
          cells_(std::size_t{4} * window * window),
          crest_(get_crest_height(hero, sea, tables.get_integrator())),
          state_(tables.get_state(hero.frame)) {
        const SpectrumParameters parameters = sea.get_parameters(hero.frame);
        const Cascade& cascade = sea.cascades.front();
        const gl::Buffer buffer(cells_);
        const gl::Program& program = tables.shaders.prepare_program(
            "sea/cells.comp", sea, parameters, cascade, parameters.systems,
            list_scales(tables.get_integrals(hero.frame)), window);
        buffer.bind_for_writing(0, 0, cells_);
        program.dispatch(2 * window, 2 * window);
        const std::vector<float> variances = buffer.download();
        double variance = 0;
        for (int index = 0; std::cmp_less(index, cells_); ++index) {
            const glm::dvec2 cycles(index % (2 * window) - window, index / (2 * window) - window);
            const double radius = glm::length(cycles);
            if (radius == 0 || radius >= window || variances[index] == 0) continue;
            waves_.push_back(
                {static_cast<std::size_t>(index), cycles * cascade.get_k_step(),
                 sea.clock.to_frequency(sea.water.compute_omega(radius * cascade.get_k_step())),
                 std::sqrt(variances[index])});
            variance += variances[index];
        }
        // A narrow peak would carry the group many wavelengths away, so its waves count for less.
        const float threshold = std::ranges::max(variances) / 30;
        for (const float wave_variance : variances)
            weights_.push_back(threshold / (threshold + wave_variance + 1e-30F));
        if (!(crest_ > 0 && 40 * std::sqrt(variance) >= crest_)) {
            throw InputError(
                "a hero is made of the waves of the largest tile, and on frame {} those are {:.3g} "
                "m "
                "high: too low for a crest of {:.3g} m. Raise the sea, or lower the hero's crest.",
                hero.frame, 4 * std::sqrt(variance), crest_);
        }
    }

    /// Appends this iteration's constraints. Returns true if the crest is already within tolerance.
    bool add_constraints(Surface& surface, int iteration, std::vector<Constraint>& constraints) {
        surface.set_frame(hero_.frame);
        const std::vector<glsl::SurfacePoint> points =
            surface.query_points(list_sample_positions());
        const glsl::SurfacePoint& centre = points.front();
        const auto distance = [&](const glsl::SurfacePoint& a, const glsl::SurfacePoint& b) {
            return glm::distance(glm::vec2(a.position), glm::vec2(b.position)) /
                   state_.peak_wavelength;
        };
        // Bound waves make a crest grow faster than its linear waves.
        const double relaxation =
            sea_.order == 2 ? 1 / (1 + crest_ * two_pi / state_.peak_wavelength) : 1;
        const auto height = [](const Wave&) { return Complex(1); };
        if (iteration == 0) {
            // The water that rests there is to be on the crest, neither moved aside nor rising.
            const double gain = sea_.order == 2 ? (1 + relaxation) / 2 : 1;
            const glsl::SurfacePoint& point = centre;
            const glm::dvec2 shift = glm::vec2(point.position) - glm::vec2(point.rest);
            add_constraint(constraints, point, gain * crest_ - point.position.z, height);
            const SpectrumParameters parameters = sea_.get_parameters(hero_.frame);
            for (const int axis : {0, 1}) {
                add_constraint(constraints, point,
                               parameters.choppiness > 0 ? -shift[axis] / parameters.choppiness : 0,
                               [&](const Wave& wave) {
                                   return Complex(0, wave.k[axis] / glm::length(wave.k));
                               });
            }
            const double rate = parameters.speed > 0 ? point.velocity.z / parameters.speed : 0;
            add_constraint(constraints, point, -rate * sea_.clock.get_unit_seconds() / two_pi,
                           [](const Wave& wave) { return Complex(0, -wave.frequency); });
            return false;
        }

        // Ripples close to the position may be a little higher, so the two share the error.
        double top = centre.position.z;
        for (const glsl::SurfacePoint& point : points) {
            if (distance(point, centre) < crest_radius)
                top = std::max<double>(top, point.position.z);
        }
        const double residual = residual_ = crest_ - (top + centre.position.z) / 2;
        add_constraint(constraints, centre, relaxation * residual, height);
        for (const int axis : {0, 1}) {
            add_constraint(constraints, centre, 0, [&](const Wave& wave) {
                return Complex(0, wave.k[axis] / glm::length(wave.k));
            });
        }

        // Further out, peaks that compete with the crest are lowered.
        const auto excess = [&](const glsl::SurfacePoint& point) {
            const double radius = distance(point, centre);
            return point.position.z -
                   (radius < crest_radius
                        ? centre.position.z + 0.015 * crest_
                        : (centre.position.z + top) / 2 -
                              crest_ * std::min(0.5 * radius, 0.025 + 0.1 * radius));
        };
        std::vector<glsl::SurfacePoint> rivals = points;
        std::erase_if(
            rivals, [&](const auto& point) { return distance(point, centre) < crest_radius / 4; });
        std::ranges::sort(rivals, std::greater(), excess);
        std::vector<glsl::SurfacePoint> suppressed;
        for (const glsl::SurfacePoint& rival : rivals) {
            if (excess(rival) < -0.02 * crest_ || suppressed.size() == max_rival_count) break;
            const auto is_close = [&](const auto& other) {
                return distance(rival, other) < crest_radius / 2;
            };
            if (std::ranges::any_of(suppressed, is_close)) continue;
            suppressed.push_back(rival);
            add_constraint(
                constraints, rival,
                relaxation * std::min(residual - excess(rival) - 0.01 * crest_, residual), height);
        }
        return std::abs(residual) < 0.004 * crest_ && excess(rivals.front()) < 0.004 * crest_;
    }

    /// Call it after the last iteration. Conflicting heroes are missed, or met only by offsets that
    /// distort the whole tile.
    bool has_failed(const HeroOffsets& offsets) const {
        return !(std::abs(residual_) <= 0.03 * crest_ && compute_variance_ratio(offsets) <= 1);
    }

    /// The ratio of the variance that the offsets add to the allowed maximum.
    double compute_variance_ratio(const HeroOffsets& offsets) const {
        double added = 0;
        for (const Wave& wave : waves_)
            added += std::norm(offsets.at(wave.index)) * wave.amplitude * wave.amplitude / 2;
        return added / (0.2 * static_cast<double>(sea_.heroes.size()) *
                        std::pow(std::max(crest_, state_.height), 2));
    }

private:
    /// In peak wavelengths.
    static constexpr double crest_radius = 1.0 / 30;

    // The hero's position, and a spiral around it out to a quarter of a wavelength.
    std::vector<glm::vec2> list_sample_positions() const {
        constexpr int count = 640;
        std::vector<glm::vec2> spiral;
        for (int i = 0; i < count; ++i) {
            const Complex offset = std::polar(
                state_.peak_wavelength / 4 * std::pow(1.0 * i / count, 0.9), 2.39996 * i);
            spiral.emplace_back(hero_.position[0] + offset.real(),
                                hero_.position[1] + offset.imag());
        }
        return spiral;
    }

    void add_constraint(std::vector<Constraint>& constraints, const glsl::SurfacePoint& point,
                        double target, const std::function<Complex(const Wave&)>& factor) const {
        const double time = sea_.clock.get_instant(hero_.frame).time;
        const glm::dvec2 rest(point.rest.z, point.rest.w);
        Constraint constraint{std::vector<std::complex<float>>(cells_), target, weights_};
        for (const Wave& wave : waves_) {
            const double turns = glm::dot(wave.k, rest) / two_pi - wave.frequency * time;
            constraint.response[wave.index] =
                std::complex<float>(wave.amplitude * factor(wave)) *
                std::polar(1.0F, to_float(two_pi * (turns - std::floor(turns))));
        }
        constraints.push_back(std::move(constraint));
    }

    const Sea& sea_;
    const Hero& hero_;
    std::size_t cells_;
    double crest_;
    SeaState state_;
    double residual_ = 0;
    std::vector<Wave> waves_;
    std::vector<float> weights_;
};

// Heroes are measured on grids that hold the waves that matter to a crest's height.
struct HeroGrids {
    Sea coarse;
    int window;

    explicit HeroGrids(const Sea& sea) : coarse(sea) {
        double peak = 0;
        for (const Hero& hero : sea.heroes) {
            for (const WaveSystem& system : sea.get_parameters(hero.frame).systems)
                peak = std::max(peak, sea.get_peak_wavenumber(system));
        }
        for (Cascade& cascade : coarse.cascades) {
            cascade.resolution = round_up_resolution(
                std::min(96 * peak / cascade.get_k_step(), 2 * cascade.get_required_resolution()),
                64, 1024);
        }
        const Cascade& largest = coarse.cascades.front();
        window = round_up_resolution(
            std::min(12 * peak / largest.get_k_step(), largest.get_required_resolution() / 4), 16,
            256);
    }
};

}  // namespace

double estimate_hero_memory(const Sea& sea) {
    if (sea.heroes.empty()) return 0;
    const auto [coarse, window] = HeroGrids(sea);
    std::vector<std::pair<const Map*, int>> maps;
    double float_count = 0;
    for (const Cascade& cascade : coarse.cascades) {
        for (const char* name : {"displacement", "velocity"})
            maps.emplace_back(find_map(name), cascade.index);
        // Three textures of four channels, and three planes for each of two surfaces.
        float_count += 18.0 * cascade.resolution * cascade.resolution;
    }
    // For each cell: a complex response to each condition, and a hero's list of waves.
    float_count +=
        4.0 * window * window *
        static_cast<double>(sea.heroes.size() * (2 * HeroSolver::max_constraint_count + 10));
    return float_count * sizeof(float) + Synthesizer::estimate_memory(coarse, maps);
}

HeroOffsets solve_heroes(const Sea& sea) {
    constexpr int max_iteration_count = 12;
    const auto [coarse, window] = HeroGrids(sea);
    HeroOffsets offsets{std::vector<float>(std::size_t{8} * window * window)};

    SceneEvaluator evaluator(coarse, {});
    Synthesizer& synthesizer = evaluator.synthesizer;
    std::vector<HeroSolver> solvers;
    solvers.reserve(sea.heroes.size());
    for (const Hero& hero : sea.heroes)
        solvers.emplace_back(coarse, hero, synthesizer.waves, window);
    Surface velocity_surface(evaluator, {"displacement", "velocity"}, false);
    Surface displacement_surface(evaluator, {"displacement"}, false);
    // Corrections that contradict each other grow without bound.
    const auto has_diverged = [&](const HeroSolver& solver) {
        return !(solver.compute_variance_ratio(offsets) < 100);
    };
    for (int iteration = 0;
         iteration < max_iteration_count && std::ranges::none_of(solvers, has_diverged);
         ++iteration) {
        synthesizer.set_heroes(offsets);
        std::vector<Constraint> constraints;
        bool has_converged = true;
        for (HeroSolver& solver : solvers)
            has_converged &= solver.add_constraints(
                iteration == 0 ? velocity_surface : displacement_surface, iteration, constraints);
        if (has_converged || iteration + 1 == max_iteration_count) break;
        const Eigen::VectorXd weights = solve_constraints(constraints);
        for (Eigen::Index i = 0; i < weights.size(); ++i) {
            for (std::size_t cell = 0; cell < offsets.values.size() / 2; ++cell) {
                offsets.add(cell, to_float(weights[i]) * constraints[i].weights[cell] *
                                      std::conj(constraints[i].response[cell]));
            }
        }
    }
    for (std::size_t i = 0; i < solvers.size(); ++i) {
        if (!solvers[i].has_failed(offsets)) continue;
        throw InputError("the sea's waves cannot give hero {} its crest. {}", i + 1,
                         solvers.size() > 1 ? "Move the heroes a wavelength or a period apart, "
                                              "also across the tile's repeats, or lower them."
                                            : "Lower it, or raise the sea.");
    }
    return offsets;
}

}  // namespace ocean
