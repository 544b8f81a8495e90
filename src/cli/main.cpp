#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "base/text.hpp"
#include "cli/commands.hpp"

namespace ocean::cli {
namespace {

struct Command {
    const char* name;
    const char* summary;  ///< Empty for one that --help does not list.
    Action (*define)(CLI::App&);
};

constexpr std::array<Command, 11> subcommands{{
    {"info", "Describe a preset's sea and its files; bake nothing", define_info},
    {"preview", "Render an image of a preset's sea, maps or spectrum", define_preview},
    {"probe", "Print the surface over fixed positions, or the water at them, as CSV", define_probe},
    {"usd", "Write a bake as one USD file, with a MaterialX material and a moving mesh",
     define_usd},
    {"volume", "Write a box of a preset's water as VDB files, for a fluid simulation",
     define_volume},
    {"pack", "Turn a looping bake into flipbook atlases for a game", define_pack},
    {"verify", "Check that every frame exists, passes its checksum and has the same settings",
     define_verify},
    {"submit", "Bake on a Slurm cluster, as an array of chunks and then a check", define_submit},
    {"presets", "List the built-in presets, or print one to start from", define_presets},
    {"devices", "List the OpenGL devices", define_devices},
    {"manual", "", define_manual},
}};

// CLI11 lists the arguments that it could not parse; an unknown flag deserves its nearest real one.
std::string describe_parse_error(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App& selected = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    const std::string help =
        &selected == &app ? "ocean-bake --help" : "ocean-bake " + selected.get_name() + " --help";
    for (const std::string& extra : app.remaining(true)) {
        if (!extra.starts_with("--")) continue;
        std::vector<std::string> flags;
        for (const CLI::Option* option : selected.get_options())
            flags.push_back(option->get_name());
        return fmt::format("unknown option {}{}. See `{}`.", quote(extra),
                           format_suggestion(find_closest_match(split(extra, '=').front(), flags)),
                           help);
    }
    const CLI::Option* preset = app.get_option("PRESET");
    if (&selected == &app && preset->count() > 0 && !app.remaining().empty()) {
        std::vector<std::string> names;
        names.reserve(subcommands.size());
        for (const Command& command : subcommands) names.emplace_back(command.name);
        const std::string& first = preset->results().front();
        const auto command = find_closest_match(first, names);
        return fmt::format("{} follows {}, and a bake takes one preset. {}.",
                           quote(app.remaining().front()), quote(first),
                           command ? "If that was meant as a command, the nearest is " + *command
                                   : "`ocean-bake --help` lists the commands");
    }
    return fmt::format("{}. See `{}`.", error.what(), help);
}

ExitStatus run(int argc, char** argv) {
    CLI::App app("Bakes tileable ocean maps to EXR sequences", "ocean-bake");
    app.set_version_flag("--version", "ocean-bake " OCEAN_BAKE_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);
    Action action = define_bake(app);
    std::map<const CLI::App*, Action> actions;
    for (const Command& command : subcommands) {
        CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
        subcommand->group(*command.summary == '\0' ? "" : "Other commands");
        actions[subcommand] = command.define(*subcommand);
    }
    app.footer(make_help_footer);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        throw InputError("{}", describe_parse_error(app, error));
    }
    for (const CLI::App* selected : app.get_subcommands()) {
        if (!app.parse_order().empty()) {
            throw InputError(
                "put the command first, as in `ocean-bake {} ...`; {} comes before it.",
                selected->get_name(), app.parse_order().front()->get_name());
        }
        action = actions.at(selected);
    }
    const ExitStatus status = action();
    if (std::fflush(stdout) != 0 && errno != EPIPE) {
        throw WriteError("cannot write the result: {}.", std::strerror(errno));
    }
    return status;
}

int report_error(ExitStatus status, const char* message) {
    std::fprintf(stderr, "Error: %s\n", message);
    return static_cast<int>(status);
}

}  // namespace
}  // namespace ocean::cli

int main(int argc, char** argv) {
    using namespace ocean;
    // If a standard stream is closed, the next file opened would take its place and receive
    // messages.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    // A file past `ulimit -f` is then a failed write like any other.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(cli::run(argc, argv));
    } catch (const Error& error) {
        return cli::report_error(error.get_status(), error.what());
    } catch (const std::bad_alloc&) {
        return cli::report_error(ExitStatus::failed,
                                 "out of memory. Lower the resolution or bake fewer maps at once.");
    } catch (const std::exception& error) {
        return cli::report_error(ExitStatus::failed, error.what());
    }
}
