#include "synth/integrator.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/error.hpp"
#include "gl/context.hpp"

namespace ocean {
namespace {

// Within this many cells of the origin, waves are counted one by one with their random amplitudes.
// Further out they are so many that their sum is its expectation, whatever the seed.
int get_window_radius(const Sea& sea, const WaveSystem& system, const Cascade& cascade) {
    const double peak =
        std::max(sea.water.compute_wavenumber(system.peak_omega), sea.pass_band.low);
    const double cells = std::clamp(2.5 * peak / cascade.get_k_step(), 64.0, 256.0);
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(cells)));
}

class Integrator {
public:
    Integrator(SpectrumShaders& shaders, const Sea& sea, const SpectrumParameters& parameters)
        : shaders_(shaders), sea_(sea), parameters_(parameters) {}

    void add_system(const WaveSystem& system, Integrals& integrals) const {
        SystemIntegrals& system_integrals = integrals.systems.emplace_back();
        Totals totals;
        std::vector<std::vector<Component>> found;
        found.reserve(integrals.cascades.size());
        for (const Cascade& cascade : sea_.cascades) {
            found.push_back(collect_components(system, cascade, system_integrals, totals));
        }

        system_integrals.pass_fraction =
            totals.unfiltered > 0 ? totals.filtered / totals.unfiltered : 0;
        double nominal = 1;
        if (system.height) {
            nominal = std::pow(*system.height / 4, 2) / totals.filtered;
            const bool has_waves = system_integrals.pass_fraction > 1e-8 && nominal < 1e30;
            if (!has_waves) {
                throw InputError(
                    "{} cannot be {} m high: sea.min_wavelength, sea.max_wavelength or "
                    "sea.damping_length leaves none of its waves. Widen the band or drop the "
                    "height.",
                    system.name, *system.height);
            }
        }
        if (system.wind_peak_omega && totals.unfiltered > 0)
            nominal = compute_wind_variance(system) / totals.unfiltered;
        const bool is_exact = system.height || sea_.measured;
        system_integrals.scale =
            nominal * (is_exact && totals.realized > 0 ? totals.expected / totals.realized : 1);
        system_integrals.realized_variance = totals.realized * system_integrals.scale;
        system_integrals.long_wave_loss *= nominal;
        system_integrals.short_wave_loss *= nominal;
        for (double& ring : system_integrals.rings) ring *= nominal;
        for (std::size_t cascade = 0; cascade < found.size(); ++cascade) {
            for (Component component : found[cascade]) {
                component.variance *= system_integrals.scale;
                integrals.cascades[cascade].push_back(component);
            }
        }
    }

private:
    struct Totals {
        double unfiltered = 0;
        double filtered = 0;
        double expected = 0;
        double realized = 0;
    };

    std::vector<glsl::Element> compute_elements(const WaveSystem& system, const Cascade& cascade,
                                                int window) const {
        std::vector<glsl::Element> found(Integrals::ring_count + 2 * window * window);
        const std::size_t bytes = std::span(found).size_bytes();
        const gl::Buffer buffer(bytes / sizeof(float));
        const gl::Program& program = shaders_.prepare_program("sea/integrals.comp", sea_,
                                                              parameters_, cascade, {system}, {1});
        program.set_uniforms(glsl::Integration{Integrals::ring_count,
                                               to_float(Integrals::first_ring),
                                               to_float(Integrals::ring_width), window});
        buffer.bind_for_writing(0, 0, buffer.size());
        program.dispatch(static_cast<int>(found.size()));
        std::memcpy(found.data(), buffer.download().data(), bytes);
        return found;
    }

    // In deep water variance goes as level / peak^4, which the system's level has allowed for.
    double compute_wind_variance(WaveSystem system) const {
        const double peak = system.wind_peak_omega.value_or(system.peak_omega);
        system.level *= std::pow(peak / system.peak_omega, 4);
        system.peak_omega = peak;
        double variance = 0;
        for (const glsl::Element& ring : compute_elements(system, sea_.cascades.front(), 0))
            variance += ring.unfiltered;
        return variance;
    }

    std::vector<Component> collect_components(const WaveSystem& system, const Cascade& cascade,
                                              SystemIntegrals& system_integrals,
                                              Totals& totals) const {
        const int window = get_window_radius(sea_, system, cascade);
        // No cell lies on this circle, so rounding cannot move one across it.
        const double window_edge = std::sqrt(window * (window - 1) + 0.5) * cascade.get_k_step();
        std::vector<Component> components;
        int index = 0;
        for (const glsl::Element& entry : compute_elements(system, cascade, window)) {
            const bool is_ring = index++ < Integrals::ring_count;
            if (is_ring && cascade.index == 0) {
                system_integrals.rings.push_back(entry.filtered);
                totals.unfiltered += entry.unfiltered;
                totals.filtered += entry.filtered;
            }
            if (entry.k == 0) system_integrals.long_wave_loss += entry.expected;
            // The ring that the rim cuts counts by its part outside.
            const double weight =
                is_ring ? std::clamp(std::log(entry.k / window_edge) / Integrals::ring_width + 0.5,
                                     0.0, 1.0)
                        : static_cast<double>(entry.k > 0 && entry.k < window_edge);
            if (weight * entry.expected == 0) continue;
            const double retained = static_cast<double>(entry.fade) * entry.fade;
            totals.expected += weight * entry.expected;
            totals.realized += weight * entry.realized;
            system_integrals.short_wave_loss += weight * entry.expected * (1 - retained);
            if (retained > 0) {
                components.push_back(
                    {entry.k, weight * entry.realized * retained, entry.orbit_ratio});
            }
        }
        return components;
    }

    SpectrumShaders& shaders_;
    const Sea& sea_;
    const SpectrumParameters& parameters_;
};

}  // namespace

Integrals integrate_spectra(SpectrumShaders& shaders, const Sea& sea,
                            const SpectrumParameters& parameters) {
    Integrals integrals;
    integrals.cascades.resize(sea.cascades.size());
    const Integrator integrator(shaders, sea, parameters);
    for (const WaveSystem& system : parameters.systems) integrator.add_system(system, integrals);
    return integrals;
}

std::vector<double> list_scales(const Integrals& integrals) {
    std::vector<double> scales;
    for (const SystemIntegrals& system : integrals.systems) scales.push_back(system.scale);
    return scales;
}

}  // namespace ocean
