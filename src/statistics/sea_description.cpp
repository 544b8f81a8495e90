#include "statistics/sea_description.hpp"

#include "foam/cover.hpp"
#include "foam/grids.hpp"
#include "settings/description.hpp"
#include "statistics/sea_state.hpp"

namespace ocean {
namespace {

// Frames and the sea's seconds, for a host to join with straight lines. In a loop they do not wrap.
Json describe_clock(const Settings& settings) {
    const double fps = settings.fps.to_double();
    const auto curve = settings.curves.find("time.speed");
    if (curve == settings.curves.end())
        return {{0, settings.offset}, {1, settings.offset + settings.speed / fps}};
    const std::vector<Curve::Keyframe>& keys = curve->second.get_keyframes();
    const int segment_count = std::clamp(48 / static_cast<int>(keys.size()), 1, 12);
    Json clock;
    const auto add_sample = [&](double frame) {
        clock.push_back({frame, settings.offset + curve->second.integrate(frame) / fps});
    };
    add_sample(keys.front().frame - 1.0);
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        for (int segment = 0; segment < segment_count; ++segment)
            add_sample(std::lerp(keys[i].frame, keys[i + 1].frame, 1.0 * segment / segment_count));
    }
    add_sample(keys.back().frame);
    add_sample(keys.back().frame + 1.0);
    return clock;
}

Json describe_look(const Sea& sea) {
    const double wind = sea.get_roughest_parameters().wind;
    Json json{{"colour", sea.look.water.colour},
              {"clarity", sea.look.water.clarity},
              {"visibility", round_statistic(sea.look.compute_visibility(wind))},
              {"overcast", round_statistic(Look::compute_overcast(wind))},
              {"wind_speed", round_statistic(wind)}};
    for (const int frame : sea.is_animated() ? sea.get_keyframes() : std::vector<int>()) {
        json["visibilities"][std::to_string(frame)] =
            round_statistic(sea.look.compute_visibility(sea.get_parameters(frame).wind));
    }
    return json;
}

}  // namespace

Json describe_sea(const Settings& settings, const Sea& sea) {
    Json json = describe_settings(settings, sea.has_measured_directions());
    if (sea.measured) {
        if (sea.measured->time) json["sea"]["record"] = format_utc(*sea.measured->time);
        json["sea"]["digest"] = sea.measured->digest;
    }
    if (differs_from_first_model(settings)) json["sea"]["model"] = 2;
    if (sea.measured && sea.measured->has_low_tail) json["sea"]["model"] = 3;
    if (!sea.heroes.empty() && sea.variation > 0) json["sea"]["hero_variation"] = sea.variation;
    json["foam"]["model"] = get_foam_model_version(sea);
    json["foam"]["cascade"] = get_breaking_grid(sea).index;
    return json;
}

Json describe_host_fields(const Settings& settings, const Sea& sea) {
    Json json{{"loop_frames", settings.loop_frames},
              {"clock", describe_clock(settings)},
              {"downwind",
               round_statistic(sea.get_roughest_parameters().get_downwind() / to_radians(1))}};
    json["look"] = describe_look(sea);
    for (const Cascade& cascade : sea.cascades) {
        json["cascades"].push_back({{"tile_size", cascade.size},
                                    {"resolution", cascade.resolution},
                                    {"wavelengths",
                                     {round_statistic(cascade.get_max_wavelength()),
                                      round_statistic(cascade.get_min_wavelength())}}});
    }
    return json;
}

}  // namespace ocean
