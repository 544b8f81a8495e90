

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "platform/signals.hpp"

namespace ocean::cli {
namespace {

struct BakeCommand {
    BakeOptions bake;
    RunOptions run;
    bool only_solves = false;
};

ExitStatus run_bake_command(const BakeCommand& command) {
    Progress progress = command.run.make_progress();
    const Preset preset = command.bake.sea.load();
    BakeRequest request = command.bake.make_request(preset);
    request.run.frames = command.run.select_own_chunk(request.run.frames, request.pattern);
    const OceanScene scene =
        make_scene(preset, [&](const std::string& warning) { progress.on_warning(warning); });

    if (command.only_solves) {
        install_signal_handler();
        run_preflight(scene, request, progress, true);
        return ExitStatus::success;
    }
    request.on_workers_started = install_signal_handler;
    progress.finish(run_bake(scene, request, progress), request.pattern);
    return ExitStatus::success;
}

}  // namespace

Action define_bake(CLI::App& app) {
    const auto command = std::make_shared<BakeCommand>();
    command->bake.add_to(app);
    command->bake.add_overwrite_to(app);

    app.add_flag("--solve", command->only_solves,
                 "Store what is solved once, such as heroes, and bake no frame");
    command->run.add_to(app);
    return [command] { return run_bake_command(*command); };
}

}  // namespace ocean::cli
