#include "statistics/sea_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "foam/cover.hpp"
#include "statistics/representative_frames.hpp"

namespace ocean {

namespace {

// Cox and Munk 1954. The spectra's own tails would give an infinite slope variance.
double compute_unresolved_variance(const SeaState& state, const SpectrumParameters& parameters) {
    return std::max(0.003 + 0.00512 * parameters.wind - state.baked_slope_variance, 0.0);
}

// Scales the state of a representative frame, which has `reference`, to the similar `parameters`.
SeaState scale_state(SeaState state, const SpectrumParameters& reference, const Sea& sea,
                     const SpectrumParameters& parameters) {
    if (reference.systems.empty() || parameters.systems.empty()) return state;
    const auto find_dominant_system = [](const SpectrumParameters& source) {
        return std::ranges::max(source.systems, {}, &WaveSystem::get_relative_height);
    };
    const double height_ratio = parameters.get_relative_height() / reference.get_relative_height();
    const double period_ratio =
        find_dominant_system(reference).peak_omega / find_dominant_system(parameters).peak_omega;
    for (double* length : {&state.height, &state.baked_height, &state.vertical_bound,
                           &state.horizontal_bound, &state.velocity_bound})
        *length *= height_ratio;
    state.peak_period *= period_ratio;
    state.peak_wavelength *= period_ratio * period_ratio;
    state.direction = find_dominant_system(parameters).direction / to_radians(1);
    // The short waves, which are most of the slopes, go as the spectrum's level.
    const double slope_variance_ratio = std::pow(height_ratio / (period_ratio * period_ratio), 2);
    state.baked_slope_variance *= slope_variance_ratio;
    for (double& variance : state.slope_variances) variance *= slope_variance_ratio;
    state.unresolved_slope_variance = compute_unresolved_variance(state, parameters);
    state.foam_coverage = compute_foam_cover(sea, parameters).coverage;
    state.systems.clear();
    for (const WaveSystem& system : parameters.systems) {
        state.systems.push_back(
            {system.name,
             state.height * system.get_relative_height() / parameters.get_relative_height(),
             two_pi / system.peak_omega, two_pi / sea.get_peak_wavenumber(system),
             system.direction / to_radians(1)});
    }
    return state;
}

// The largest vertical or horizontal displacement. `first_cascade` lists that cascade's random
// components and then the regular waves. A Gaussian passes seven standard deviations once in 4e11
// samples, and a regular wave never passes its amplitude.
double compute_bound(const Integrals& integrals, std::span<const Component> first_cascade,
                     bool is_horizontal) {
    const auto get_variance = [&](const Component& c) {
        return is_horizontal ? c.variance * c.orbit_ratio * c.orbit_ratio : c.variance;
    };
    double random_variance = 0;
    for (const std::vector<Component>& cascade : integrals.cascades) {
        for (const Component& c : cascade) random_variance += get_variance(c);
    }
    double variance = random_variance;
    double amplitudes = 0;
    for (const Component& c : first_cascade.subspan(integrals.cascades.front().size())) {
        variance += get_variance(c);
        amplitudes += std::sqrt(2 * get_variance(c));
    }
    // The margin covers rounding to half.
    return std::min(7 * std::sqrt(variance), 7 * std::sqrt(random_variance) + 1.01 * amplitudes);
}

}  // namespace

SeaState compute_sea_state(const Sea& sea, const SpectrumParameters& parameters,
                           const Integrals& integrals) {
    SeaState state;
    std::vector<double> rings(Integrals::ring_count);
    double lost_variance = 0;
    double largest = 0;
    for (std::size_t i = 0; i < integrals.systems.size(); ++i) {
        const SystemIntegrals& system = integrals.systems[i];
        std::ranges::transform(rings, system.rings, rings.begin(), std::plus());
        lost_variance += system.long_wave_loss + system.short_wave_loss;
        const double variance = sum_rings(system.rings);
        if (variance == 0) continue;
        const double peak = find_peak_wavenumber(system.rings, sea.water);
        state.systems.push_back({parameters.systems[i].name, 4 * std::sqrt(variance),
                                 two_pi / sea.water.compute_omega(peak), two_pi / peak,
                                 parameters.systems[i].direction / to_radians(1)});
        if (variance > largest) state.direction = state.systems.back().direction;
        largest = std::max(largest, variance);
    }

    std::vector<std::vector<Component>> cascades = integrals.cascades;
    for (const GridWave& wave : sea.regular_waves) {
        const double variance = std::norm(wave.amplitude) / 2;
        const double ring = std::log(wave.k / Integrals::first_ring) / Integrals::ring_width;
        rings.at(static_cast<std::size_t>(std::clamp(ring, 0.0, Integrals::ring_count - 1.0))) +=
            variance;
        cascades.front().push_back({wave.k,
                                    variance * std::pow(wave.compute_fade(sea.cascades.front()), 2),
                                    std::min(1 / std::tanh(wave.k * sea.water.depth), 4.0)});
        state.systems.push_back({fmt::format("wave {}", &wave - sea.regular_waves.data() + 1),
                                 4 * std::sqrt(variance), wave.period, two_pi / wave.k,
                                 wave.direction});
        if (variance > largest) state.direction = wave.direction;
        largest = std::max(largest, variance);
    }

    double baked_variance = 0;
    double strain = 0;
    double velocity = 0;
    double speed_change = 0;
    for (const auto& cascade : cascades) {
        double& slopes = state.slope_variances.emplace_back();
        for (const Component& c : cascade) {
            const double omega = sea.water.compute_omega(c.k);
            baked_variance += c.variance;
            const double max_orbit_ratio = std::max(parameters.choppiness * c.orbit_ratio, 1.0);
            velocity += c.variance * std::pow(max_orbit_ratio * sea.clock.round_omega(omega), 2);
            strain += c.variance * std::pow(c.k * c.orbit_ratio, 2);
            slopes += c.variance * c.k * c.k;
            speed_change += c.variance * std::pow(sea.clock.round_omega(omega) / omega - 1, 2);
        }
    }
    state.baked_slope_variance = sum_rings(state.slope_variances);
    state.unresolved_slope_variance = compute_unresolved_variance(state, parameters);

    if (sum_rings(rings) > 0) {
        const double peak = find_peak_wavenumber(rings, sea.water);
        state.height = 4 * std::sqrt(sum_rings(rings));
        state.peak_period = two_pi / sea.water.compute_omega(peak);
        state.peak_wavelength = two_pi / peak;
        state.retained_energy = std::max(1 - lost_variance / sum_rings(rings), 0.0);
    }
    if (baked_variance > 0) {
        state.baked_height = 4 * std::sqrt(baked_variance);
        state.foam_coverage = compute_foam_cover(sea, parameters).coverage;
        state.loop_speed_change =
            sea.clock.is_looping() ? std::sqrt(speed_change / baked_variance) : 0;
        // The largest of a frame's independent Gaussian samples, about one in 16 texels. Four
        // fifths of the strain lies along the axis of strongest compression.
        const int side = std::ranges::max(sea.cascades, {}, &Cascade::resolution).resolution;
        const double extreme = std::sqrt(2 * std::log(std::pow(side, 2) / 16));
        state.folding_choppiness = 1 / (0.8 * extreme * std::sqrt(strain));
        state.vertical_bound = compute_bound(integrals, cascades.front(), false);
        state.horizontal_bound =
            parameters.choppiness * compute_bound(integrals, cascades.front(), true);
        state.velocity_bound = 7 * parameters.speed * std::sqrt(velocity);
    }
    return state;
}

double get_crest_height(const Hero& hero, const Sea& sea, const Integrate& integrate) {
    return hero.crest
               ? *hero.crest
               : compute_sea_state(sea, sea.get_parameters(hero.frame), integrate(sea, hero.frame))
                     .height;
}

SeaState compute_shot_state(const Sea& sea, const Integrate& integrate) {
    SeaState shot = compute_sea_state(sea, sea.get_roughest_parameters(),
                                      integrate(sea, sea.get_roughest_frame()));
    std::map<int, SeaState> integrated;
    for (const auto& [frame, representative] :
         sea.is_animated() ? select_representative_frames(sea) : std::map<int, int>()) {
        const SpectrumParameters reference = sea.get_parameters(representative);
        if (!integrated.contains(representative))
            integrated[representative] =
                compute_sea_state(sea, reference, integrate(sea, representative));
        const SeaState frame_state = frame == representative
                                         ? integrated[frame]
                                         : scale_state(integrated[representative], reference, sea,
                                                       sea.get_parameters(frame));
        for (const auto bound :
             {&SeaState::vertical_bound, &SeaState::horizontal_bound, &SeaState::velocity_bound}) {
            shot.*bound = std::max(shot.*bound, frame_state.*bound);
        }
        if (std::ranges::binary_search(sea.get_keyframes(), frame))
            shot.keyframes.emplace_back(frame_state).frame = frame;
    }
    // The bounds must cover each crest, with half as much again for the waves around it.
    double growth = 1;
    for (const Hero& hero : sea.heroes) {
        const SeaState frame_state =
            compute_sea_state(sea, sea.get_parameters(hero.frame), integrate(sea, hero.frame));
        if (frame_state.vertical_bound == 0) continue;
        growth = std::max(
            growth, 1.5 * hero.crest.value_or(frame_state.height) / frame_state.vertical_bound);
    }
    shot.horizontal_bound *= growth;
    shot.velocity_bound *= growth;
    shot.vertical_bound *= growth;
    if (sea.order == 2 && shot.peak_wavelength > 0) {
        // Stokes's second term, k a^2 / 2.
        const double second_order_gain =
            1 + std::min(shot.vertical_bound * two_pi / shot.peak_wavelength / 2, 1.0);
        shot.vertical_bound *= second_order_gain;
        shot.velocity_bound *= second_order_gain;
    }
    return shot;
}

double round_statistic(double value) {
    return std::strtod(fmt::format("{:.4g}", value).c_str(), nullptr);
}

namespace {

Json describe_statistics(const SeaState& state) {
    Json json{{"significant_height", state.height},
              {"baked_height", state.baked_height},
              {"peak_period", state.peak_period},
              {"peak_wavelength", state.peak_wavelength},
              {"direction", state.direction},
              {"coming_from", flip_bearing(state.direction)},
              {"energy_held", state.retained_energy},
              {"foam_coverage", state.foam_coverage},
              {"baked_slope_variance", state.baked_slope_variance},
              {"unresolved_slope_variance", state.unresolved_slope_variance},
              {"roughness", state.get_roughness()},
              {"loop_speed_change", state.loop_speed_change},
              {"folding_choppiness", state.folding_choppiness},
              {"vertical_bound", state.vertical_bound},
              {"horizontal_bound", state.horizontal_bound}};
    for (Json& statistic : json) statistic = round_statistic(statistic.get<double>());
    json["slope_variances"] = Json::array();
    for (const double variance : state.slope_variances)
        json["slope_variances"].push_back(round_statistic(variance));
    Json& systems = json["systems"] = Json::array();
    for (const SystemState& system : state.systems) {
        systems.push_back({{"name", system.name},
                           {"significant_height", round_statistic(system.height)},
                           {"peak_period", round_statistic(system.peak_period)},
                           {"peak_wavelength", round_statistic(system.peak_wavelength)},
                           {"direction", round_statistic(system.direction)},
                           {"coming_from", round_statistic(flip_bearing(system.direction))}});
    }
    return json;
}

}  // namespace

Json describe_state(const SeaState& state) {
    Json json = describe_statistics(state);
    for (const SeaState& frame_state : state.keyframes) {
        Json& key = json["keys"].emplace_back(Json{{"frame", frame_state.frame}});
        key.update(describe_statistics(frame_state));
    }
    return {{"sea_state", json},
            {"displacement_bound", round_statistic(state.get_displacement_bound())}};
}

}  // namespace ocean
