#include "validation/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "foam/grids.hpp"
#include "statistics/representative_frames.hpp"

namespace ocean {
namespace {

constexpr double max_energy_loss = 0.04;

double round_up(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
    return round_statistic(std::ceil(value / unit) * unit);
}

double round_to_three_digits(double value) {
    return std::stod(fmt::format("{:.3g}", value));
}

// Six values of `key`, from `first` in steps of `factor`.
Suggestion make_candidates(
    const std::string& key, double first, double factor,
    const std::function<Json(double)>& to_value = [](double v) { return Json(v); }) {
    Suggestion suggestion;
    for (int step = 0; step < 6; ++step) {
        suggestion.push_back({{key, to_value(round_up(first * std::pow(factor, step)))}});
    }
    return suggestion;
}

// After how many of the larger tiles the two line up again, or 0 if that takes more than three.
int find_common_period(double large, double small) {
    for (int tiles = 1; tiles <= 3; ++tiles) {
        if (std::abs(std::remainder(tiles * large / small, 1)) < 0.03) return tiles;
    }
    return 0;
}

// From the largest size down to the smallest, with as many between as leave no gap.
Json make_cascade_sizes(double largest, double smallest, int resolution) {
    const double max_ratio = std::max(resolution / 24.0, 1.5);
    const double steps = std::ceil(std::log(largest / smallest) / std::log(max_ratio));
    std::vector<double> sizes{largest};
    for (int step = 1; step <= std::min<double>(steps, max_cascades); ++step) {
        double size = round_to_three_digits(largest * std::pow(smallest / largest, step / steps));
        while (find_common_period(sizes.back(), size) > 0)
            size = round_to_three_digits(size * 1.012);
        sizes.push_back(size);
    }
    return sizes.size() == 1 ? Json(largest) : Json(sizes);
}

class SeaValidator {
public:
    SeaValidator(const Settings& settings, const Sea& sea)
        : settings_(settings),
          sea_(sea),
          largest_(sea.cascades.front()),
          finest_(sea.cascades.back()),
          max_resolution_(std::ranges::max(settings.resolutions)) {}

    std::vector<Finding> findings;
    std::string frame_prefix;  ///< "at frame 96, ", or nothing.

    void check_cascades() {
        const Suggestion respace =
            make_candidates("tile.size", finest_.size, 1.07, [&](double smallest) {
                return make_cascade_sizes(largest_.size, smallest, max_resolution_);
            });
        for (std::size_t i = 1; i < sea_.cascades.size(); ++i) {
            const Cascade& large = sea_.cascades[i - 1];
            const double small = sea_.cascades[i].size;
            if (const double required = large.get_required_resolution();
                required > large.resolution) {
                add_finding(
                    fmt::format("gap {}", i), {respace, suggest_higher_resolution()},
                    "the cascades of {} m and {} m leave a gap: waves from {:.3g} m to {:.3g} m "
                    "long are partly in neither.",
                    large.size, small, 4 * large.size / required,
                    4 * large.size / large.resolution);
            } else if (const int tiles = find_common_period(large.size, small); tiles > 0) {
                add_finding(fmt::format("repeat {}", i), {respace},
                            "the cascades of {} m and {} m repeat together every {:.6g} m.",
                            large.size, small, tiles * large.size);
            }
        }
    }

    void check_tile_fit(const WaveSystem& system, const SystemIntegrals& integrals) {
        const double variance = sum_rings(integrals.rings);
        const double peak = two_pi / find_peak_wavenumber(integrals.rings, sea_.water);
        const bool loses_energy =
            integrals.long_wave_loss + integrals.short_wave_loss > max_energy_loss * variance;
        const double sufficient_size =
            std::max(3.03 * peak, find_wavelength_quantile(integrals.rings, 0.01));
        if (largest_.size < 3 * peak ||
            (loses_energy && integrals.long_wave_loss > integrals.short_wave_loss)) {
            add_finding(
                small_tile_kind + system.table, {suggest_larger_tile(sufficient_size)},
                "the {} m tile spans only {:.3g} peak wavelengths of {} ({:.3g} m), so it {}.",
                largest_.size, largest_.size / peak, system.name, peak,
                integrals.long_wave_loss > 0.01 * variance
                    ? fmt::format("loses {:.0f}% of the energy",
                                  100 * integrals.long_wave_loss / variance)
                    : "repeats visibly");
        }
        if (loses_energy && integrals.short_wave_loss >= integrals.long_wave_loss) {
            const double shortest =
                find_wavelength_quantile(integrals.rings, 1 - max_energy_loss / 2);
            const auto make_sizes = [&](double size) {
                if (sea_.cascades.size() == 1 && size > sufficient_size) return Json(size);
                return make_cascade_sizes(largest_.size, std::min(size, finest_.size),
                                          max_resolution_);
            };
            add_finding("coarse " + system.table,
                        {suggest_higher_resolution(),
                         make_candidates("tile.size", shortest * finest_.resolution / 3.3, 0.7,
                                         make_sizes)},
                        "{:.0f}% of the energy of {} is in waves too short for the texels.",
                        100 * integrals.short_wave_loss / variance, system.name);
        }
        if (const double height_ratio = std::sqrt(integrals.realized_variance / variance);
            std::abs(height_ratio - 1) > 0.1 && !system.height && !sea_.measured) {
            const double height = 4 * std::sqrt(variance);
            add_finding(
                "draw",
                {{{{"sea.height", round_to_three_digits(height)}}},
                 suggest_larger_tile(std::max(sufficient_size, 1.5 * largest_.size))},
                "the tile holds so few waves that this seed bakes {} {:.3g} m high, not {:.3g} m.",
                system.name, height_ratio * height, height);
        }
    }

    void check_steepness(const WaveSystem& system, const SystemIntegrals& integrals) {
        if (sea_.measured && !system.is_swell) return;
        const double height = 4 * std::sqrt(sum_rings(integrals.rings));
        const double wavelength = two_pi / sea_.water.compute_wavenumber(system.peak_omega);
        if (height > wavelength / 10) {
            add_finding(
                "steep " + system.table,
                {make_candidates(system.table + ".period",
                                 two_pi / sea_.water.compute_omega(two_pi / (15 * height)), 1.2)},
                "{} is steeper than real seas get: {:.3g} m high on waves {:.3g} m long.",
                system.name, height, wavelength);
        }
        if (system.height && integrals.pass_fraction < 0.5) {
            SettingsChange wider;
            if (settings_.min_wavelength) wider.emplace_back("sea.min_wavelength", "auto");
            if (settings_.max_wavelength) wider.emplace_back("sea.max_wavelength", "auto");
            if (wider.empty()) return;
            std::vector<Suggestion> suggestions{{{wider.front()}, {wider.back()}, wider}};
            if (!system.is_swell) suggestions.push_back({{{"sea.height", "auto"}}});
            add_finding(
                "band " + system.table, suggestions,
                "the band-pass keeps {:.2g}% of the energy of {}, and those waves are raised to "
                "its "
                "whole height.",
                100 * integrals.pass_fraction, system.name);
        }
    }

    void check_sea_state(const SeaState& state) {
        // Five standard deviations, which a shot's deepest trough reaches.
        const double trough = 1.25 * state.height;
        if (!settings_.spectrum->deep_water_equivalent.empty() && sea_.water.is_deep()) {
            add_finding(
                "deep",
                {make_candidates("sea.depth", std::max(state.peak_wavelength / 10, 2 * trough), 2)},
                "in deep water {} is the same as {}.", sea_.spectrum,
                settings_.spectrum->deep_water_equivalent);
        }
        if (trough > sea_.water.depth) {
            add_finding("bed", {make_candidates("sea.depth", 1.3 * trough, 1.4)},
                        "troughs reach {:.2g} m down, below the bed at {} m.", trough,
                        sea_.water.depth);
        }
        if (state.loop_speed_change > 0.25) {
            const double frames =
                2 * state.peak_period * settings_.loop_frames / sea_.clock.get_unit_seconds();
            add_finding("loop",
                        {make_candidates("time.loop_frames", frames, 1.4,
                                         [](double n) { return Json(std::ceil(n)); })},
                        "the {:.3g} s loop changes the speed of the main waves by {:.0f}%.",
                        sea_.clock.get_unit_seconds(), 100 * state.loop_speed_change);
        }
    }

    void check_hero(const Hero& hero, std::size_t number, const SeaState& state) {
        // The Draupner wave's crest was 1.55 Hs, and Andrea's 1.63. No wave stands higher over the
        // mean level than about a tenth of its length (Stokes 1880).
        const double max_crest = std::min(1.8 * state.height, state.peak_wavelength / 10);
        const double crest = hero.crest.value_or(state.height);
        // A crest is made of waves down to a twelfth of the peak's length, and shaped on shorter
        // ones.
        if (find_min_resolved_wavelength() > state.peak_wavelength / 12 && max_crest > 0) {
            add_finding(
                "low hero", {suggest_higher_resolution()},
                "the texels drop waves under {:.3g} m long, so the crest of hero {} is lower than "
                "asked.",
                find_min_resolved_wavelength(), number);
        }
        const auto is_foam_map = [](const Map* map) { return map->has_trait(Map::foam); };
        if (is_foam_coarse_for_heroes(sea_) && std::ranges::any_of(settings_.maps, is_foam_map)) {
            add_finding(
                "hero foam",
                {make_candidates("tile.size", largest_.size / 2, 0.6,
                                 [&](double largest) {
                                     return make_cascade_sizes(largest, finest_.size,
                                                               max_resolution_);
                                 }),
                 make_candidates("foam.size", 1.5 * sea_.foam_size, 1.45)},
                "a hero can break only if the foam is on the largest tile, and one of {} m makes "
                "the whitecaps coarse.",
                largest_.size);
        }
        if (crest <= max_crest || max_crest == 0) return;
        add_finding(
            fmt::format("hero {}", number),
            {make_candidates(fmt::format("hero.{}.crest", number), 0.9 * max_crest, 0.8)},
            "no real sea {:.3g} m high, on waves {:.3g} m long, holds the crest of {:.3g} m of "
            "hero {}.",
            state.height, state.peak_wavelength, crest, number);
    }

private:
    template <class... Args>
    void add_finding(std::string kind, std::vector<Suggestion> suggestions,
                     fmt::format_string<Args...> problem, Args&&... args) {
        if (std::ranges::count(findings, kind, &Finding::kind) > 0) return;
        // Lists with a value for each cascade do not fit other cascades.
        for (Suggestion& suggestion : suggestions) {
            for (SettingsChange& change : suggestion) {
                if (change.front().first != "tile.size") continue;
                if (settings_.resolutions.size() > 1)
                    change.emplace_back("tile.resolution", max_resolution_);
                if (settings_.handovers) change.emplace_back("tile.handover", "auto");
            }
        }
        findings.push_back({std::move(kind),
                            frame_prefix + fmt::format(problem, std::forward<Args>(args)...),
                            std::move(suggestions)});
    }

    // The shortest wavelength that the resolution does not attenuate, in metres.
    double find_min_resolved_wavelength() const {
        for (Cascade cascade : sea_.cascades) {
            cascade.band.high = std::min(cascade.band.high, sea_.pass_band.high);
            if (cascade.resolution < cascade.get_required_resolution())
                return 4 * cascade.size / cascade.resolution;
        }
        return 0;
    }

    Suggestion suggest_higher_resolution() const {
        Suggestion suggestion;
        for (int resolution = 2 * std::ranges::min(settings_.resolutions);
             resolution <= max_resolution; resolution *= 2) {
            suggestion.push_back({{"tile.resolution", resolution}});
        }
        return suggestion;
    }

    Suggestion suggest_larger_tile(double size) const {
        return make_candidates("tile.size", size, 1.4, [&](double largest) {
            return make_cascade_sizes(largest, sea_.cascades.size() == 1 ? largest : finest_.size,
                                      max_resolution_);
        });
    }

    const Settings& settings_;
    const Sea& sea_;
    const Cascade& largest_;
    const Cascade& finest_;
    int max_resolution_;
};

}  // namespace

std::vector<Finding> validate_sea(const Settings& settings, const Sea& sea,
                                  const Integrate& integrate) {
    SeaValidator validator(settings, sea);
    validator.check_cascades();
    for (std::size_t i = 0; i < sea.heroes.size(); ++i) {
        const int frame = sea.heroes[i].frame;
        validator.check_hero(
            sea.heroes[i], i + 1,
            compute_sea_state(sea, sea.get_parameters(frame), integrate(sea, frame)));
    }
    for (const auto& [frame, stand_in] : select_representative_frames(sea)) {
        if (frame != stand_in) continue;
        const SpectrumParameters parameters = sea.get_parameters(frame);
        const Integrals integrals = integrate(sea, frame);
        if (sea.is_animated()) validator.frame_prefix = fmt::format("at frame {}, ", frame);
        for (std::size_t i = 0; i < parameters.systems.size(); ++i) {
            if (sum_rings(integrals.systems[i].rings) == 0) continue;
            validator.check_tile_fit(parameters.systems[i], integrals.systems[i]);
            validator.check_steepness(parameters.systems[i], integrals.systems[i]);
        }
        validator.check_sea_state(compute_sea_state(sea, parameters, integrals));
    }
    return validator.findings;
}

}  // namespace ocean
