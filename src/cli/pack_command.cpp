#include <bit>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "pack/pack.hpp"
#include "platform/signals.hpp"

namespace ocean::cli {
namespace {

struct PackCommand {
    std::string bake;
    std::string directory;
    std::string format = "png";
    std::optional<int> frames;
    std::optional<int> resolution;
    MachineOptions machine;
    bool quiet = false;
};

ExitStatus run_pack(const PackCommand& command) {
    if (command.resolution && !std::has_single_bit(static_cast<unsigned>(*command.resolution))) {
        throw InputError("-r cannot be {}: it must be a power of two.", *command.resolution);
    }
    install_signal_handler();
    const Json result =
        write_pack({command.bake, command.directory, command.frames, command.resolution,
                    command.format == "exr", command.machine.get_reader_threads(), print_warning});
    if (command.quiet) return ExitStatus::success;
    double disk = 0;
    double memory = 0;
    for (const char* list : {"atlases", "stills"}) {
        for (const Json& entry : result[list]) {
            const int side = entry["side"];
            disk += static_cast<double>(std::filesystem::file_size(
                std::filesystem::path(command.directory) / entry["file"].get<std::string>()));
            memory += (entry["channels"] == "Y" ? 1.0 : 4.0) * (command.format == "exr" ? 2 : 1) *
                      side * side * 4 / 3;
        }
    }
    fmt::print("Packed {} of {} texels to {}: {} on disk, and {} on a GPU with mip-maps.\n",
               format_count(result["frames"], "frame"),
               result["atlases"][0]["resolution"].get<int>(), command.directory, format_bytes(disk),
               format_bytes(memory));
    return ExitStatus::success;
}

}  // namespace

Action define_pack(CLI::App& app) {
    const auto command = std::make_shared<PackCommand>();
    app.add_option("BAKE", command->bake, "A looping bake's directory, or its manifest")
        ->type_name("")
        ->required();
    app.add_option("-o,--output", command->directory, "The directory for the atlases and pack.json")
        ->type_name("DIR")
        ->required();
    app.add_option("--frames", command->frames,
                   "How many to keep; by default about 22 to a peak period")
        ->type_name("N")
        ->check(CLI::Range(1, max_frame_count).description(""));
    app.add_option("-r,--resolution", command->resolution,
                   "The most texels to a frame's side; by default, what fits an atlas of 4096")
        ->type_name("N")
        ->check(CLI::Range(min_resolution, max_resolution).description(""));
    app.add_option("--format", command->format, "png, with 8 bits, or exr, in half")
        ->type_name("F")
        ->transform(CLI::IsMember({"png", "exr"}, CLI::ignore_case).description(""));
    add_quiet_flag(app, command->quiet);
    command->machine.add_threads_to(app);
    return [command] { return run_pack(*command); };
}

}  // namespace ocean::cli
