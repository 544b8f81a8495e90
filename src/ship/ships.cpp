#include "ship/ships.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "settings/keys.hpp"
#include "ship/wake_bound.hpp"
#include "ship/wake_foam.hpp"

namespace ocean {
namespace {

constexpr double knot = 1852.0 / 3600;
constexpr double max_speed = 150 * knot;
constexpr double warning_speed = 60 * knot;
constexpr int max_wake_resolution = 1024;

struct ShipGrids {
    std::shared_ptr<const ShipTrajectory> trajectory;
    WakeGrid waves;
    WakeGrid foam;
    WakeGrid traces;
};

class ShipMaps {
public:
    ShipMaps(Synthesizer& synthesizer, ShipGrids grids)
        : dispatcher_(synthesizer), grids_(std::move(grids)), wake_(dispatcher_, grids_.waves) {}

    void render(const Map& map, int frame, Planes channels) {
        const Cascade& grid = grids_.waves.grid;
        if (map.name == "velocity") return wake_.render_velocity(frame, channels);
        if (map.name == "normal")
            return dispatcher_.run_composed("synth/stencil_normal.comp", {}, grid,
                                            list_planes(wake_.get_shape(frame).first(3)),
                                            list_planes(channels));
        if (map.name == "displacement") {
            for (int i = 0; i < 3; ++i)
                channels[i].copy(wake_.get_shape(frame)[i], 0, grid.count_texels());
            return;
        }
        if (map.name == "height")
            return channels[0].copy(wake_.get_shape(frame)[2], 0, grid.count_texels());
        const bool is_foam = map.has_trait(Map::foam);
        const WakeGrid& wake_grid = is_foam ? grids_.foam : grids_.traces;
        const PlaneList inputs =
            is_foam ? list_planes(wake_.get_shape(frame).last(1)) : PlaneList();
        if (!foam_) foam_.emplace(dispatcher_.synthesizer);
        foam_->draw(dispatcher_.synthesizer.sea, wake_grid, frame);
        dispatcher_.run_composed(
            "ship/wake_foam.comp",
            {{"TRACES", is_foam ? 0 : 1}, {"SOURCE_BITS", grid.get_size_bits()}}, wake_grid.grid,
            inputs, list_planes(channels),
            make_hull_uniforms(wake_grid, frame, wake_grid.trajectory->get_seconds(frame)),
            glsl::Scaling{to_float(wake_grid.trajectory->get_pose_at_frame(frame).foam)});
    }

private:
    ComputeDispatcher dispatcher_;
    ShipGrids grids_;
    Wake wake_;
    std::optional<WakeFoam> foam_;
};

// Returns its top speed.
double check_trajectory(const Preset& preset, const Sea& sea, const ShipTrajectory& trajectory,
                        const std::string& key, std::vector<std::string>& warnings) {
    const std::string path = preset.format_origin(key + ".path") + key + ".path";
    if (sea.clock.is_looping()) {
        throw InputError(
            "{}a loop cannot have a ship, whose wake never repeats. Set time.loop_frames to 0, or "
            "take the ship out.",
            preset.format_origin("time.loop_frames"));
    }
    if (trajectory.draught >= sea.water.depth) {
        throw InputError(
            "{}{} draws {:.3g} m, and the water is {:.3g} m deep. Lower {}.draught, or raise "
            "sea.depth.",
            preset.format_origin(preset.origins.contains(key + ".draught") ? key + ".draught"
                                                                           : "sea.depth"),
            key, trajectory.draught, sea.water.depth, key);
    }
    Frames speed_keys;
    if (const auto speeds = preset.settings.curves.find("time.speed");
        speeds != preset.settings.curves.end()) {
        for (const Curve::Keyframe& keyframe : speeds->second.get_keyframes())
            speed_keys = merge_frames(speed_keys, {keyframe.frame - 1, keyframe.frame});
    }
    const std::vector<ShipTrajectory::SpeedSample> samples = trajectory.sample_speeds(speed_keys);
    const ShipTrajectory::SpeedSample fastest =
        std::ranges::max(samples, {}, &ShipTrajectory::SpeedSample::speed);
    if (std::isinf(fastest.speed)) {
        throw InputError(
            "{} moves on frame {}, while time.speed is 0. Give it two equal keys there, so that it "
            "rests.",
            path, fastest.frame);
    }
    const std::string speed_message = fmt::format(
        "{} reaches {:.0f} knots of the sea's time on frame {}. Its keys are a frame and [U, V] in "
        "metres: "
        "move them closer, or more frames apart. In slow motion the path must slow with the sea.",
        path, fastest.speed / knot, fastest.frame);
    if (fastest.speed > max_speed) throw InputError("{}", speed_message);
    if (fastest.speed > warning_speed) warnings.push_back(speed_message);
    const auto jump = std::ranges::adjacent_find(
        samples, [&](const ShipTrajectory::SpeedSample& a, const ShipTrajectory::SpeedSample& b) {
            const double seconds =
                trajectory.get_seconds(b.frame) - trajectory.get_seconds(a.frame);
            return std::abs(b.speed - a.speed) > 2 + 3 * sea.water.gravity * seconds;
        });
    if (jump != samples.end()) {
        warnings.push_back(
            fmt::format("{} jumps from {:.0f} to {:.0f} knots on frame {}, which makes a ring of "
                        "waves. Even out its keys there.",
                        path, jump[0].speed / knot, jump[1].speed / knot, jump[1].frame));
    }
    return fastest.speed;
}

Layer make_ship_layer(const Preset& preset, const Sea& sea, std::size_t number) {
    const Ship& ship = preset.settings.ships[number - 1];
    const auto trajectory = std::make_shared<const ShipTrajectory>(ship, sea.clock);
    Layer layer;
    const double top_speed =
        check_trajectory(preset, sea, *trajectory, fmt::format("ship.{}", number), layer.warnings);
    const double speed = std::max(top_speed, 0.5);
    const double wake_length = ship.wake_length.value_or(std::max(10 * ship.length, 40 * speed));
    const double side = 32 * std::ceil(std::max(wake_length / 0.68, 5 * ship.length) / 32);
    const double wavelength = two_pi * speed * speed / sea.water.gravity;
    const double texel = std::clamp(wavelength, ship.length / 3, ship.length) / 24;
    const int resolution = round_up_resolution(side / texel, 256, max_wake_resolution);
    const auto make_wake_grid = [&](double metres, int texels) {
        return WakeGrid{trajectory.get(), speed, {0, metres, texels, {}}};
    };
    const ShipGrids grids{trajectory, make_wake_grid(side, resolution),
                          make_wake_grid(side, std::min(2 * resolution, max_wake_resolution)),
                          make_wake_grid(3 * side, std::min(2 * resolution, max_wake_resolution))};
    const auto make_layer_grid = [&](const WakeGrid& wake_grid,
                                     const std::vector<std::string_view>& names) {
        LayerGrid result{
            {},
            wake_grid.grid.resolution,
            wake_grid.grid.resolution,
            [trajectory, wake_grid](int frame) { return wake_grid.get_window(frame); }};
        for (const std::string_view name : names) result.maps.push_back(find_map(name));
        return result;
    };

    Json keys;
    for (const Key<Settings>& key : find_key_array("ship")->keys(number))
        keys.push_back(key.field.write(preset.settings));
    layer.name = fmt::format("ship{}", number);
    layer.settings_pointer = fmt::format("/ship/{}", number - 1);
    layer.digest = compute_text_digest(serialize_json(keys));
    // Model 1 guessed the height of a system that has none set, and scaled the foam by it.
    if (!std::ranges::all_of(sea.get_roughest_parameters().systems,
                             [](const WaveSystem& s) { return s.height.has_value(); }))
        layer.digest += "-2";
    layer.grids = {make_layer_grid(grids.waves, {"displacement", "normal", "velocity", "height"}),
                   make_layer_grid(grids.foam, {"foam", "whitecaps"}),
                   make_layer_grid(grids.traces, {"traces"})};
    layer.wavelengths = {std::max(wavelength, ship.length), 4 * side / resolution};
    layer.compute_bound = [grids](Synthesizer& synthesizer, const Solution&) {
        return compute_wake_bound(synthesizer, grids.waves);
    };
    layer.memory_bytes =
        sizeof(float) * static_cast<double>(Wake::plane_count * grids.waves.grid.count_texels() +
                                            4 * grids.foam.grid.count_texels());
    layer.summary = fmt::format(
        "{:.3g} x {:.3g} x {:.3g} m at up to {:.1f} knots; a window of {:.0f} m with texels of "
        "{:.2g} m",
        ship.length, trajectory->beam, trajectory->draught, top_speed / knot, side,
        side / resolution);
    layer.make_renderer = [grids](Synthesizer& synthesizer, const Solution&) -> Layer::Renderer {
        return
            [maps = std::make_shared<ShipMaps>(synthesizer, grids)](
                const Map& map, int frame, Planes channels) { maps->render(map, frame, channels); };
    };
    return layer;
}

}  // namespace

std::vector<Layer> make_ship_layers(const Preset& preset, const Sea& sea) {
    std::vector<Layer> layers;
    while (layers.size() < preset.settings.ships.size())
        layers.push_back(make_ship_layer(preset, sea, layers.size() + 1));
    return layers;
}

}  // namespace ocean
