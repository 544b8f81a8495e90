#include "base/json.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "volume/verify.hpp"

namespace ocean::cli {
namespace {

struct VerifyCommand {
    std::string target;
    std::optional<std::string> frames;
    std::optional<std::string> against;
    MachineOptions machine;
    bool json = false;
};

// In the order of Fault::Kind.
constexpr std::array error_names{"missing", "damaged", "foreign", "edited", "unreadable"};

Json describe_report(const VerifyReport& report) {
    Json json{{"ok", report.is_valid()},
              {"manifest", report.manifest},
              {"frames", format_frames(report.frames)},
              {"sequences", report.sequences}};
    for (std::size_t kind = 0; kind < error_names.size(); ++kind) {
        json[error_names.at(kind)] =
            format_frames(report.list_failed_frames(static_cast<FileError::Kind>(kind)));
    }
    json["rebake"] = format_frames(report.list_failed_frames());
    json["faults"] = Json::array();
    for (const FileError& error : report.errors) {
        json["faults"].push_back({{"kind", error_names.at(static_cast<std::size_t>(error.kind))},
                                  {"frame", error.frame},
                                  {"file", error.file},
                                  {"reason", error.reason}});
    }
    json["strays"] = report.unlisted_files;
    if (!report.manifest_error.empty()) json["manifest_fault"] = report.manifest_error;
    return json;
}

void print_report(const VerifyReport& report) {
    fmt::print("Checked frames {} of {} in {}: {}\n", format_frames_briefly(report.frames),
               fmt::join(report.sequences, ", "), report.manifest.string(),
               report.is_valid()
                   ? "all valid, with the same settings."
                   : format_count(report.errors.size() + report.unlisted_files.size() +
                                      (report.manifest_error.empty() ? 0 : 1),
                                  "bad file") +
                         ".");
    for (std::size_t i = 0; i < error_names.size(); ++i) {
        const auto kind = static_cast<FileError::Kind>(i);
        const auto example = std::ranges::find(report.errors, kind, &FileError::kind);
        if (example == report.errors.end()) continue;
        fmt::print("  {}: {}  ({} {})\n", error_names.at(i),
                   format_frames(report.list_failed_frames(kind)),
                   example->file.filename().string(), example->reason);
    }
    if (!report.manifest_error.empty()) {
        fmt::print("  The manifest {}. Baking any one frame with --overwrite writes it anew.\n",
                   report.manifest_error);
    }
    if (!report.unlisted_files.empty()) {
        fmt::print(
            "  {} of another sea, such as {}: delete them, or bake those maps with --overwrite.\n",
            format_count(report.unlisted_files.size(), "file"),
            report.unlisted_files.front().filename().string());
    }
    if (report.list_failed_frames().empty()) return;
    fmt::print("To repair it, run the bake again with: --overwrite -f {}\n",
               format_frames(report.list_failed_frames()));

    Frames matching_frames;
    std::ranges::set_difference(report.frames,
                                report.list_failed_frames(FileError::Kind::settings_mismatch),
                                std::back_inserter(matching_frames));
    if (!matching_frames.empty() && 2 * matching_frames.size() < report.frames.size()) {
        fmt::print(
            "Most frames disagree with the manifest, which the last run wrote. If that run was the "
            "mistake, use their settings with: --overwrite -f {}\n",
            format_frames(matching_frames));
    }
}

ExitStatus run_verify(const VerifyCommand& command) {
    std::optional<Manifest> expected;
    if (command.against) {
        expected =
            parse_manifest(read_file(*command.against, max_manifest_bytes), *command.against);
    }
    const std::optional<Frames> frames = parse_frames_option(command.frames);
    const int threads = command.machine.get_reader_threads();
    std::vector<VerifyReport> reports;
    if (!expected) reports = verify_tanks(command.target, frames, threads);
    if (reports.empty()) reports = verify_bakes(command.target, frames, expected, threads);
    const bool is_valid = std::ranges::all_of(reports, &VerifyReport::is_valid);
    if (command.json) {
        Json bakes = Json::array();
        for (const VerifyReport& report : reports) bakes.push_back(describe_report(report));
        fmt::print(
            "{}\n",
            serialize_json(
                bakes.size() == 1 ? bakes.front() : Json{{"ok", is_valid}, {"bakes", bakes}}, 2));
    } else {
        std::ranges::for_each(reports, print_report);
    }
    return is_valid ? ExitStatus::success : ExitStatus::failed;
}

}  // namespace

Action define_verify(CLI::App& app) {
    const auto command = std::make_shared<VerifyCommand>();
    app.add_option("BAKE", command->target,
                   "A bake's directory or manifest, or VDB files as in tank.####.vdb")
        ->type_name("")
        ->required();
    add_text_option(app, "-f,--frames", command->frames, "FRAMES",
                    "The frames that must be there; by default, all that the bake was asked for");
    add_text_option(
        app, "--against", command->against, "JSON",
        "Check that the bake matches these settings and frames, as `info --json` prints them");
    command->machine.add_threads_to(app);
    app.add_flag("--json", command->json, "Print the report as JSON");
    return [command] { return run_verify(*command); };
}

}  // namespace ocean::cli
