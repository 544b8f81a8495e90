#include "bake/limits.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "foam/cover.hpp"
#include "foam/grids.hpp"
#include "settings/description.hpp"
#include "store/static_textures.hpp"
#include "synth/heroes.hpp"
#include "validation/sea_warnings.hpp"

namespace ocean::cli {
namespace {

template <class... Args>
void print_row(std::string_view label, fmt::format_string<Args...> format, Args&&... args) {
    fmt::print("  {:<19} {}\n", label, fmt::format(format, std::forward<Args>(args)...));
}

void print_sea(const Sea& sea, const SeaState& state, const std::vector<std::string>& advice) {
    const SpectrumParameters& parameters = sea.get_roughest_parameters();
    fmt::print("Sea{}\n", sea.is_animated()
                              ? fmt::format(", at its roughest: frame {}", sea.get_roughest_frame())
                              : "");
    print_row("spectrum", "{}", sea.spectrum);
    if (sea.measured && sea.measured->time)
        print_row("record", "{}", format_utc(*sea.measured->time));
    print_row("significant height", "{:.3g} m; {:.3g} m as baked", state.height,
              state.baked_height);
    for (const SystemState& system : state.systems) {
        print_row(system.name,
                  "{:.3g} m; period {:.3g} s, wavelength {:.4g} m; to {:.0f} degrees from +U, "
                  "coming from {:.0f}",
                  system.height, system.peak_period, system.peak_wavelength, system.direction,
                  flip_bearing(system.direction));
    }
    if (state.baked_height > 0) {
        print_row("foam", "{:.2g}% of the surface, {:.0f}% of it in streaks; on the {} m tile",
                  100 * compute_foam_cover(sea, parameters).coverage,
                  100 * compute_foam_cover(sea, parameters).streaks, get_breaking_grid(sea).size);
        print_row("folding", "starts at a choppiness of about {:.2g}; it is {}",
                  state.folding_choppiness, parameters.choppiness);
    }
    for (const Hero& hero : sea.heroes) {
        print_row("hero", "{} at ({}) on frame {}",
                  hero.crest ? fmt::format("a crest of {} m", *hero.crest) : "a crest of Hs",
                  fmt::join(hero.position, ", "), hero.frame);
    }
    if (sea.is_animated()) fmt::print("Keys\n");
    for (const SeaState& keyframe : state.keyframes) {
        const SpectrumParameters frame_parameters = sea.get_parameters(keyframe.frame);
        print_row(
            fmt::format("frame {}", keyframe.frame),
            "wind {:.3g} m/s; {:.3g} m at {:.3g} s, to {:.0f} degrees; foam {:.2g}%; speed {:.3g}",
            frame_parameters.wind, keyframe.height, keyframe.peak_period, keyframe.direction,
            100 * compute_foam_cover(sea, frame_parameters).coverage, frame_parameters.speed);
    }
    fmt::print("Tile\n");
    for (const Cascade& cascade : sea.cascades) {
        print_row(sea.cascades.size() > 1 ? fmt::format("cascade {}", cascade.index) : "size",
                  "{} m, {} texels to a side; waves down to {:.3g} m", cascade.size,
                  cascade.resolution, cascade.get_min_wavelength());
    }
    for (const std::string& line : advice)
        print_row(&line == advice.data() ? "wasted texels" : "", "{}", line);
    print_row("energy held", "{:.1f}%", 100 * state.retained_energy);
    print_row("smaller waves", "slope variance {:.3g}: give a water shader a roughness of {:.2f}",
              state.unresolved_slope_variance, state.get_roughness());
    if (sea.clock.is_looping()) {
        print_row("loop", "{:.4g} s of sea; changes the speed of the main waves by {:.1f}%",
                  sea.clock.get_unit_seconds(), 100 * state.loop_speed_change);
    }
    print_row("displacement bound", "{:.3g} m", state.get_displacement_bound());
}

ExitStatus run_info(const BakeOptions& options, bool as_json) {
    const Preset preset = options.sea.load();
    const BakeRequest request = options.make_request(preset);
    std::vector<std::string> warnings;
    const OceanScene scene =
        make_scene(preset, [&](const std::string& warning) { warnings.push_back(warning); });
    const Settings& settings = preset.settings;
    const Sea& sea = scene.sea;
    const BakeDescriptor descriptor = scene.make_descriptor();
    const std::vector<Sequence>& sequences = descriptor.sequences;
    const Frames& frames = request.run.frames;
    request.pattern.require_distinct(sequences.size(), frames.size());

    const gl::Context context = options.machine.open_device();
    SceneEvaluator evaluator(sea, scene.layers);
    WaveTables& waves = evaluator.synthesizer.waves;
    const SeaState state = waves.get_state();
    if (!sea.heroes.empty()) solve_heroes(sea);
    std::ranges::copy(list_sea_warnings(settings, sea, waves.get_integrator()),
                      std::back_inserter(warnings));
    std::ranges::for_each(warnings, print_warning);

    const std::size_t files = sequences.size() * frames.size();
    const double disk = get_max_frame_size(sequences, get_output_format(settings)) *
                        static_cast<double>(frames.size());
    std::vector<const Sequence*> all;
    for (const Sequence& sequence : sequences) all.push_back(&sequence);
    const double memory = Workload(scene, all).get_min_memory();
    if (as_json) {
        Json report = to_json({request.pattern.format_name(), descriptor, request.run.expected,
                               scene.compute_statistics(evaluator)});
        report.update(
            {{"foam_coverage",
              round_statistic(compute_foam_cover(sea, sea.get_roughest_parameters()).coverage)},
             {"advice", list_resolution_advice(settings, sea)},
             {"manifest", request.pattern.get_manifest_path()},
             {"frames", format_frames(frames)},
             {"files", files},
             {"disk_bytes", std::llround(disk)},
             {"memory_bytes", std::llround(memory)},
             {"warnings", warnings}});
        fmt::print("{}\n", serialize_json(report, 2));
        return ExitStatus::success;
    }
    print_sea(sea, state, list_resolution_advice(settings, sea));
    if (!scene.layers.empty()) fmt::print("Layers\n");
    for (const Layer& layer : scene.layers) print_row(layer.name, "{}", layer.summary);
    fmt::print("Files\n");
    print_row("frames", "{} at {:.6g} fps", format_frames_briefly(frames),
              settings.fps.to_double());
    for (const Sequence& sequence : sequences) {
        print_row(sequence.name, "{}",
                  (request.pattern.get_directory() / request.pattern.format_name(sequence.name))
                      .string());
    }
    for (const StaticTextureFile& file : descriptor.static_textures) {
        print_row(file.texture->map.name, "{}", get_texture_path(file, request.pattern).string());
    }
    print_row("manifest", "{}", request.pattern.get_manifest_path().string());
    print_row("disk", "{}, at most {}", format_count(files, "file"), format_bytes(disk));
    print_row("memory", "about {}", format_bytes(memory));
    return ExitStatus::success;
}

}  // namespace

Action define_info(CLI::App& app) {
    const auto options = std::make_shared<BakeOptions>();
    options->add_to(app);
    const CLI::Option* json = app.add_flag("--json")->description("Print the report as JSON");
    const CLI::Option* toml =
        app.add_flag("--toml")->description("Print the settings as a preset file, and no report");
    return [options, json, toml] {
        if (!toml->as<bool>()) return run_info(*options, json->as<bool>());
        const Preset preset = options->sea.load();
        fmt::print("{}",
                   format_preset(preset.settings,
                                 make_scene(preset, print_warning).sea.has_measured_directions()));
        return ExitStatus::success;
    };
}

}  // namespace ocean::cli
