#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "output/vdb.hpp"
#include "platform/signals.hpp"
#include "store/solution_store.hpp"
#include "validation/sea_warnings.hpp"
#include "volume/volume_sequence.hpp"

namespace ocean::cli {
namespace {

struct VolumeCommand {
    SeaOptions sea;
    MachineOptions machine;
    RunOptions run;
    std::string box;
    double voxel = 0;
    std::optional<std::string> output;
    bool overwrite = false;
};

Box parse_box(const VolumeCommand& command) {
    const std::vector<double> bounds = parse_metres("--box", command.box, "U0,V0,Z0,U1,V1,Z1");
    const glm::dvec3 corner(bounds[0], bounds[1], bounds[2]);
    const glm::dvec3 opposite(bounds[3], bounds[4], bounds[5]);
    if (glm::any(glm::equal(corner, opposite))) {
        throw InputError("--box {} is flat. Give two opposite corners, as in -20,-20,-8,20,20,4.",
                         quote(command.box));
    }
    return {corner, opposite, command.voxel};
}

OutputPattern make_output_pattern(const VolumeCommand& command, const Preset& preset) {
    const std::string output = command.output.value_or(preset.name + "/tank.####.vdb");
    if (to_lowercase(output).ends_with(".vdb")) return OutputPattern(output, ".vdb");
    throw InputError("-o cannot be {}: it must end in .vdb, as in tank.####.vdb.", quote(output));
}

void require_resources(const Box& box, const Sea& sea, const VolumeSequence& sequence,
                       const OutputPattern& pattern) {
    const glm::dvec3 counts = box.count_voxels();
    if (const double allowed = get_allowed_memory(); box.estimate_memory(sea) > allowed) {
        throw InputError(
            "{:.0f} x {:.0f} x {:.0f} voxels need {} of memory, and {} is available. Raise "
            "--voxel, or shrink --box.",
            counts.x, counts.y, counts.z, format_bytes(box.estimate_memory(sea)),
            format_bytes(allowed));
    }
    double required = 0;
    for (const int frame : sequence.get_pending_frames()) {
        std::error_code error;
        const auto replaced =
            static_cast<double>(std::filesystem::file_size(sequence.get_path(frame), error));
        required += box.estimate_file_size() - (error ? 0 : replaced);
    }
    if (const std::optional<double> free = get_free_disk_space(pattern.get_directory());
        free && required > *free) {
        throw WriteError(
            "no space for this tank: it needs about {} and {} has {} free. Free some space, raise "
            "--voxel, or write fewer frames.",
            format_bytes(required), pattern.get_directory().string(), format_bytes(*free));
    }
}

// Crests and troughs reach about this far from level 0 in the course of a shot.
std::vector<std::string> validate_box(const Box& box, const SeaState& state) {
    const double amplitude = 0.75 * state.baked_height;
    const double bottom = box.first.z * box.voxel;
    const double top = box.last.z * box.voxel;
    if (top < -amplitude || (bottom < -amplitude && top > amplitude)) return {};
    return {
        fmt::format("the box reaches from {:g} to {:g} m, and the surface from about {:.2g} to "
                    "{:.2g} m, so some of that is outside it. "
                    "Heights are negative under water.",
                    bottom, top, -amplitude, amplitude)};
}

ExitStatus run_volume(const VolumeCommand& command) {
    Progress progress = command.run.make_progress();
    const auto warn = [&](const std::string& warning) { progress.on_warning(warning); };
    const Preset preset = command.sea.load();
    const Box box = parse_box(command);
    const OutputPattern pattern = make_output_pattern(command, preset);
    const Frames frames = command.run.select_own_chunk(
        parse_frames_option(command.sea.frames).value_or(get_frames(preset.settings)), pattern);
    OceanScene scene = make_scene(preset, warn);
    remove_layers(scene, {{glm::dvec2(box.first * box.voxel), glm::dvec2(box.last * box.voxel)}},
                  warn);
    const VolumeSequence sequence(pattern, scene.make_descriptor(), box, frames, command.overwrite);
    BakeResult result;
    result.frames = result.files = sequence.get_pending_frames().size();
    result.files_kept = frames.size() - result.files;

    if (result.files > 0) {
        require_resources(box, scene.sea, sequence, pattern);
        install_signal_handler();
        VdbWriter writer;
        const gl::Context context = command.machine.open_device();
        SceneEvaluator evaluator(scene.sea, {});
        std::ranges::for_each(list_sea_warnings(preset.settings, scene.sea,
                                                evaluator.synthesizer.waves.get_integrator()),
                              warn);
        std::ranges::for_each(validate_box(box, evaluator.synthesizer.waves.get_state()), warn);
        SolutionStore solutions(pattern, scene.make_descriptor());
        const SolverCache solver_cache = [&](const std::string& name, const auto& solve) {
            return solutions.load_or_solve(
                name, [&] { return make_solver_cache(preset, scene)(name, solve); });
        };
        evaluator.solve(solver_cache);
        require_writable(sequence.get_path(frames.front()));
        if (!solutions.write_pending()) evaluator.solve(solver_cache);

        Tank tank(evaluator, box, get_output_format(preset.settings),
                  command.machine.get_thread_budget());
        progress.on_start(context.get_device(), result.files);
        for (const int frame : sequence.get_pending_frames()) {
            result.bytes += writer.write(sequence.get_path(frame), tank.compute_volume(frame),
                                         sequence.make_metadata(frame),
                                         [&] { return sequence.check_commit(frame); });
            progress.on_file_written(frame);
        }
        sequence.remove_stale_temporaries();
    }
    if (!sequence.get_mismatched_frames().empty()) {
        warn(
            fmt::format("the output now mixes two tanks: frames {} differ from this run's. Write "
                        "them with --overwrite too, or delete them.",
                        format_frames_briefly(sequence.get_mismatched_frames())));
    }
    progress.finish(result, pattern);
    return ExitStatus::success;
}

}  // namespace

Action define_volume(CLI::App& app) {
    const auto command = std::make_shared<VolumeCommand>();
    command->sea.add_to(app);
    app.add_option("--box", command->box, "Two opposite corners, in metres")
        ->type_name("U0,V0,Z0,U1,V1,Z1")
        ->required();
    add_numeric_option(app, "--voxel", command->voxel, value::make_number_type(0.001, 1000, "m"),
                       "The side of a voxel, in metres")
        ->required();
    add_text_option(
        app, "-o,--output", command->output, "PATTERN",
        "Such as tank.####.vdb, which by default is in a directory of the preset's name");
    app.add_flag("--overwrite", command->overwrite,
                 "Write this run's frames again, whatever is there");
    command->run.add_to(app);
    command->machine.add_to(app);
    return [command] { return run_volume(*command); };
}

}  // namespace ocean::cli
