#include "sea/sea.hpp"

#include <algorithm>
#include <numeric>

#include "settings/keys.hpp"

namespace ocean {

Sea::Sea(const Settings& settings, std::shared_ptr<const MeasuredTable> table)
    : seed(settings.seed),
      water{settings.gravity, settings.depth.value_or(Water::infinite_depth),
            settings.surface_tension / 1000},
      clock(settings),
      cascades(make_cascades(settings)),
      spectrum(settings.spectrum->name),
      measured(std::move(table)),
      damping_length(settings.damping_length),
      gain(settings.gain.value_or(std::vector<Pair>{})),
      order(settings.order),
      heroes(settings.heroes),
      variation(settings.variation),
      foam_lifetime(settings.foam_lifetime),
      foam_size(settings.foam_size),
      look(get_look(settings)),
      settings_(settings) {
    for (const RegularWave& wave : settings.waves)
        regular_waves.emplace_back(wave, water, cascades.front());
    if (settings.max_wavelength) pass_band.low = two_pi / *settings.max_wavelength;
    pass_band.high = two_pi / std::max(settings.min_wavelength.value_or(0), 1 / pass_band.high);
    if (settings.spectrum->law == Spectrum::Law::record && !measured) {
        measured = std::make_shared<MeasuredTable>(tabulate_record(
            read_record({settings.file.value_or(""), settings.record, settings.location})));
    }
    for (const auto& [name, curve] : settings.curves) {
        Frames frames;
        for (const Curve::Keyframe& key : curve.get_keyframes()) frames.push_back(key.frame);
        keyframes_ = merge_frames(keyframes_, frames);
        const Key<Settings> row = find_key(name)->key;
        if (row.scope == InvalidationScope::every_map &&
            is_used(row, settings, has_measured_directions())) {
            wave_keyframes_ = merge_frames(wave_keyframes_, frames);
        }
    }
    if (keyframes_.empty()) keyframes_ = {0};
    if (wave_keyframes_.empty()) wave_keyframes_ = {keyframes_.front()};
    roughest_frame_ = std::ranges::max(wave_keyframes_, {}, [&](int frame) {
        const SpectrumParameters parameters = get_parameters(frame);
        return std::pair(parameters.wind, parameters.get_relative_height());
    });
    roughest_ = get_parameters(roughest_frame_);
}

SpectrumParameters Sea::get_parameters(double frame) const {
    return make_spectrum_parameters(evaluate_settings(settings_, frame), water, measured.get());
}

double Sea::estimate_height(const WaveSystem& system) const {
    if (system.height) return *system.height;
    if (measured) return measured->height;
    // The closed-form integrals of the spectra in deep water.
    if (settings_.spectrum->law == Spectrum::Law::amplitude)
        return 4.5 * std::sqrt(system.level) / get_peak_wavenumber(system);
    return 4 * water.gravity / (system.peak_omega * system.peak_omega) *
           std::sqrt(system.level / 5 * (1 + 0.16 * system.gamma) / 1.16);
}

Frames Sea::list_sample_frames() const {
    constexpr std::size_t max_keyframe_count = 16;
    Frames midpoints;
    for (std::size_t i = 1; i < keyframes_.size() && keyframes_.size() <= max_keyframe_count; ++i) {
        midpoints.push_back(std::midpoint(keyframes_[i - 1], keyframes_[i]));
    }
    return merge_frames(keyframes_, midpoints);
}

}  // namespace ocean
