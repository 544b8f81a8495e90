// Hands a bake to Slurm. Users' text reaches the jobs as arguments of a fixed script, so no shell
// ever reads it.
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "platform/subprocess.hpp"

namespace ocean::cli {
namespace {

using Arguments = std::vector<std::string>;

// Many clusters stop array indices at 1000.
constexpr int max_chunks = 1000;
// Enough that a chunk's start, foam's warm-up included, is a small part of it.
constexpr int frames_per_chunk = 50;

struct SubmitCommand {
    BakeOptions bake;
    std::optional<int> chunks;
    Arguments sbatch_options;
};

// Returns the job's number. The script must exec, or cancelling the job would orphan the program.
std::string run_sbatch(Arguments options, const std::string& script, const Arguments& arguments,
                       const std::string& failure_advice = "") {
    options.insert(options.begin(), {"sbatch", "--parsable"});
    options.emplace_back("/dev/stdin");
    options.insert(options.end(), arguments.begin(), arguments.end());
    Subprocess run(options, "Submit from a machine with Slurm's commands.");
    run.write(script);
    const bool succeeded = run.wait_for_exit();
    const std::string reply = run.read_output();
    if (!succeeded || trim(reply).empty()) {
        throw Failure("sbatch refused the job; its reason is above.{}", failure_advice);
    }
    return std::string(trim(split(reply, ';').front()));
}

Arguments make_bake_arguments(const BakeOptions& options, const Sea& sea) {
    Arguments result{"--device=" + options.machine.device};
    const auto add_option = [&](const char* flag, const std::optional<std::string>& value) {
        if (value) result.push_back(fmt::format("{}={}", flag, *value));
    };
    add_option("--frames", options.sea.frames);
    add_option("--output", options.output);
    add_option("--resolution", options.sea.resolution);
    add_option("--maps", options.sea.maps);
    add_option("--only", options.only);
    for (const std::string& assignment : options.sea.sets) add_option("--set", assignment);
    // A buoy's file may gain a later record while tasks wait in the queue.
    if (sea.measured && sea.measured->time) {
        add_option("--set", "sea.record=" + format_utc(*sea.measured->time));
    }
    if (options.machine.threads) add_option("--threads", std::to_string(*options.machine.threads));
    if (options.overwrite) result.emplace_back("--overwrite");
    // A file's name must not read as an option or a command.
    const std::string preset = options.sea.preset.value_or("");
    result.push_back(is_preset_file(preset) ? (std::filesystem::path(".") / preset).string()
                                            : preset);
    return result;
}

ExitStatus run_submit(const SubmitCommand& command) {
    const Preset preset = command.bake.sea.load();
    const BakeRequest request = command.bake.make_request(preset);
    const OceanScene scene = make_scene(preset, print_warning);
    Progress progress("auto", false);
    const auto [expected, is_solved] = run_preflight(scene, request, progress, false);

    const int count = static_cast<int>(request.run.frames.size());
    const int chunks =
        std::min({command.chunks.value_or((count - 1) / frames_per_chunk + 1), count, max_chunks});
    const std::string program = std::filesystem::read_symlink("/proc/self/exe");
    const auto options = [&](const std::string& name, const std::string& last) {
        Arguments result{"--job-name=" + name, "--requeue"};
        result.insert(result.end(), command.sbatch_options.begin(), command.sbatch_options.end());
        result.push_back(last);
        return result;
    };

    Arguments arguments = make_bake_arguments(command.bake, scene.sea);
    arguments.insert(arguments.begin(), program);
    Arguments array_options = options("ocean-bake", fmt::format("--array=1-{}", chunks));
    if (!is_solved) {
        const std::string solver = run_sbatch(options("ocean-solve", "--ntasks=1"),
                                              "#!/bin/sh\nexec \"$@\" --solve\n", arguments);
        fmt::print("Job {} first solves what all the chunks share.\n", solver);
        array_options.push_back("--dependency=afterany:" + solver);
    }
    const std::string array = run_sbatch(
        array_options,
        fmt::format("#!/bin/sh\nexec \"$@\" --chunk \"$SLURM_ARRAY_TASK_ID/{}\"\n", chunks),
        arguments);
    fmt::print("Job {} bakes frames {} in {}.\n", array, format_frames_briefly(request.run.frames),
               format_count(chunks, "chunk"));

    const std::string manifest = std::filesystem::absolute(request.pattern.get_manifest_path());
    const std::string check = run_sbatch(
        options("ocean-verify", "--dependency=afterany:" + array),
        // JSON on one line cannot end the here-document, and its quotes stop all expansion.
        fmt::format("#!/bin/sh\nexec \"$@\" <<'END'\n{}\nEND\n", serialize_json(to_json(expected))),
        {program, "verify", "--against=/dev/stdin", manifest},
        fmt::format(
            " That job was only the check: the bake is already queued, as job {0}, so do not "
            "submit it again. Run `ocean-bake verify` when it ends, or stop it with `scancel {0}`.",
            array));
    fmt::print("Job {} then verifies them.\n", check);
    return ExitStatus::success;
}

}  // namespace

Action define_submit(CLI::App& app) {
    const auto command = std::make_shared<SubmitCommand>();
    command->bake.add_to(app);
    command->bake.add_overwrite_to(app);
    app.add_option("--chunks", command->chunks,
                   fmt::format("How many tasks share the frames; by default, one for every {}",
                               frames_per_chunk))
        ->type_name("N")
        ->check(CLI::Range(1, max_chunks).description(""));
    app.add_option("--sbatch", command->sbatch_options,
                   "An option for both jobs, as in --sbatch=--partition=render")
        ->type_name("OPTION")
        ->allow_extra_args(false);
    return [command] { return run_submit(*command); };
}

}  // namespace ocean::cli
