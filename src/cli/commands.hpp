// Each function adds a command's options to `app`, and returns the action that runs the command.
#pragma once

#include <CLI/CLI.hpp>

#include <functional>

#include "base/error.hpp"

namespace ocean::cli {

using Action = std::function<ExitStatus()>;

Action define_bake(CLI::App& app);
Action define_info(CLI::App& app);
Action define_preview(CLI::App& app);
Action define_probe(CLI::App& app);
Action define_usd(CLI::App& app);
Action define_volume(CLI::App& app);
Action define_pack(CLI::App& app);
Action define_verify(CLI::App& app);
Action define_submit(CLI::App& app);
Action define_presets(CLI::App& app);
Action define_devices(CLI::App& app);
Action define_manual(CLI::App& app);

/// The examples and the table of keys that end --help.
std::string make_help_footer();

}  // namespace ocean::cli
