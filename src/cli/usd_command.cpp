#include <glm/common.hpp>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "platform/signals.hpp"
#include "statistics/sea_description.hpp"
#include "usd/stage.hpp"

namespace ocean::cli {
namespace {

struct UsdCommand {
    std::string bake;
    std::optional<std::string> region;
    std::optional<std::string> frames;
    std::optional<std::string> output;
    StageRequest request;
    MachineOptions machine;
    bool quiet = false;
};

std::array<glm::dvec2, 2> parse_region(const std::string& text) {
    const std::vector<double> bounds = parse_metres("--region", text, "U0,V0,U1,V1");
    const glm::dvec2 corner(bounds[0], bounds[1]);
    const glm::dvec2 opposite(bounds[2], bounds[3]);
    if (glm::any(glm::lessThan(glm::abs(corner - opposite), glm::dvec2(0.01))))
        throw InputError("--region {} has no area. Give two opposite corners, as in -50,-50,50,50.",
                         quote(text));
    return {glm::min(corner, opposite), glm::max(corner, opposite)};
}

ExitStatus run_usd(const UsdCommand& command) {
    namespace fs = std::filesystem;
    const fs::path manifest_path = find_manifest(command.bake);
    Manifest manifest = read_manifest(manifest_path);
    // Formats 1 and 2 leave these to follow from the settings.
    if (manifest.descriptor.host_fields.is_null()) {
        const Settings settings = load_preset(manifest_path).settings;
        manifest.descriptor.host_fields = describe_host_fields(settings, Sea(settings));
    }
    const fs::path output =
        command.output.value_or(fs::path(manifest_path).replace_extension(".usda"));
    if (output.extension() != ".usda" && output.extension() != ".usd") {
        throw InputError(
            "-o cannot be {}: it must end in .usda. `usdcat` turns that into USD's binary format.",
            quote(output.string()));
    }
    // Paths between the two are then those that the system follows.
    const auto resolve_directory = [](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
    };
    StageRequest request = command.request;
    request.file = resolve_directory(output);
    if (command.region) request.region = parse_region(*command.region);
    request.frames = parse_frames_option(command.frames);
    request.threads = command.machine.get_reader_threads();

    install_signal_handler();
    const StageResult result =
        write_stage(BakeReader(manifest, resolve_directory(manifest_path), print_warning), request);
    if (!result.warning.empty()) print_warning(result.warning);
    if (command.quiet) return ExitStatus::success;
    fmt::print(
        "Wrote {} ({}). Its moving mesh has {} x {} points from {:g},{:g} to {:g},{:g}, on {}.\n"
        "For the mesh alone, as in Blender, open {}.\n",
        output.string(), format_bytes(static_cast<double>(result.bytes)), result.points.x,
        result.points.y, result.region[0].x, result.region[0].y, result.region[1].x,
        result.region[1].y, format_count(result.frames, "frame"),
        (output.parent_path() / result.mesh_file.filename()).string());
    return ExitStatus::success;
}

}  // namespace

Action define_usd(CLI::App& app) {
    const auto command = std::make_shared<UsdCommand>();
    app.add_option("BAKE", command->bake, "A bake's directory, or its manifest")
        ->type_name("")
        ->required();
    add_text_option(
        app, "--region", command->region, "U0,V0,U1,V1",
        "Where the mesh moves and the surface is fine; by default four wavelengths about the "
        "origin");
    add_numeric_option(app, "--spacing", command->request.spacing,
                       value::make_number_type(0.001, 10'000, "m"),
                       "Metres between the mesh's points; by default, as many cells as 128 x 128");
    add_text_option(app, "-f,--frames", command->frames, "FRAMES",
                    "The moving mesh's frames; by default all");
    add_text_option(app, "-o,--output", command->output, "FILE",
                    "By default ocean.usda, beside the manifest");
    app.add_flag("--overwrite", command->request.overwrite,
                 "Replace a file that has been edited, or is another's");
    add_quiet_flag(app, command->quiet);
    command->machine.add_threads_to(app);
    return [command] { return run_usd(*command); };
}

}  // namespace ocean::cli
