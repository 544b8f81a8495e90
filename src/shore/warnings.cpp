#include "shore/warnings.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

namespace ocean {
namespace {

// Smaller hollows, as a fraction of the bed's area, are dips in the land.
constexpr double min_lagoon_fraction = 0.005;
// In radians. A crest that is this late has lost 5% of its height.
constexpr double max_phase_lag = 0.3;

std::optional<std::string> validate_hollows(const ShoreDomain& domain,
                                            const Raster<float>& hollows) {
    const auto cell_count =
        std::ranges::count_if(hollows.values, [](float depth) { return depth > 0; });
    const double area = static_cast<double>(cell_count) * std::pow(domain.side / hollows.width, 2);
    if (area < min_lagoon_fraction * domain.bed.size.x * domain.bed.size.y) return std::nullopt;
    const auto deepest =
        static_cast<int>(std::ranges::max_element(hollows.values) - hollows.values.begin());
    const glm::ivec2 cell(deepest % hollows.width, deepest / hollows.width);
    const glm::dvec2 position = domain.get_cell_position(cell.x, cell.y, hollows.width);
    return fmt::format(
        "{:.0f} square metres of the bed, deepest at {:.0f},{:.0f}, are below level 0 but cut off "
        "from the sea, and stay dry. "
        "To flood them, cut a channel at least {:.2g} m wide; if they are land, raise them above "
        "level 0.",
        area, position.x, position.y, 3 * domain.side / domain.resolution);
}

// A hero is shaped in the open sea, and the cascades do not depend on layers. So its crest stands
// where it was asked only if the bed has not changed its waves on their way there.
class HeroPath {
public:
    HeroPath(const Sea& sea, const ShoreDomain& domain, const Hero& hero) : domain_(domain) {
        const WaveSystem system = std::ranges::max(
            sea.get_parameters(hero.frame).systems, {},
            [&](const WaveSystem& candidate) { return sea.estimate_height(candidate); });
        omega_ = system.peak_omega;
        crest_ = hero.crest.value_or(sea.estimate_height(system));
        step = domain.side / domain.resolution *
               glm::dvec2(-std::cos(system.direction), -std::sin(system.direction));
    }

    /// Empty if the crest arrives at `position`.
    std::string find_obstacle(glm::dvec2 position) const {
        if (domain_.get_blend_weight(position) == 0) return "";
        const double depth = domain_.get_depth(position);
        if (depth <= 0) return "it is on land";
        if (depth < 0.9 * domain_.water.depth && crest_ > 0.22 * depth)
            return fmt::format("a crest of {:.3g} m breaks in the {:.2g} m of water there", crest_,
                               depth);
        const double open_wavelength = domain_.compute_wavelength(omega_, domain_.water.depth);
        double phase_lag = 0;
        for (; !domain_.is_lake && domain_.get_blend_weight(position) > 0; position += step) {
            const double upwave_depth = domain_.get_depth(position);
            if (upwave_depth <= 0) return "land shelters it";
            phase_lag +=
                two_pi * std::hypot(step.x, step.y) *
                (1 / domain_.compute_wavelength(omega_, upwave_depth) - 1 / open_wavelength);
        }
        if (std::abs(phase_lag) <= max_phase_lag) return "";
        return fmt::format("the bed shifts its waves by {:.1f} s on their way",
                           std::abs(phase_lag) / omega_);
    }

    glm::dvec2 step{};  ///< One cell against the waves.

private:
    const ShoreDomain& domain_;
    double omega_;
    double crest_;
};

std::optional<std::string> validate_hero(const Sea& sea, const ShoreDomain& domain,
                                         std::size_t index) {
    const Hero& hero = sea.heroes[index];
    if (sea.get_parameters(hero.frame).systems.empty()) return std::nullopt;
    const HeroPath path(sea, domain, hero);
    glm::dvec2 position(hero.position[0], hero.position[1]);
    const std::string obstacle = path.find_obstacle(position);
    if (obstacle.empty()) return std::nullopt;
    while (!path.find_obstacle(glm::round(position)).empty()) position += 4.0 * path.step;
    return fmt::format(
        "hero {0} does not have its crest at {1:g},{2:g} on frame {3}, because {4}. It can rise "
        "further out "
        "and roll in from there. Set hero.{0}.position to [{5:.0f}, {6:.0f}].",
        index + 1, hero.position[0], hero.position[1], hero.frame, obstacle, std::round(position.x),
        std::round(position.y));
}

}  // namespace

std::vector<std::string> list_shore_warnings(const Sea& sea, const ShoreDomain& domain,
                                             const Raster<float>& hollows) {
    std::vector<std::string> warnings = domain.bed.warnings;
    if (const auto warning = validate_hollows(domain, hollows)) warnings.push_back(*warning);
    for (std::size_t index = 0; index < sea.heroes.size(); ++index) {
        if (const auto warning = validate_hero(sea, domain, index)) warnings.push_back(*warning);
    }
    return warnings;
}

}  // namespace ocean
