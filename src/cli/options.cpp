#include "cli/options.hpp"

#include <csignal>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/environment.hpp"
#include "validation/sea_warnings.hpp"

namespace ocean::cli {
namespace {

constexpr int max_threads = 1024;

}  // namespace

std::optional<Frames> parse_frames_option(const std::optional<std::string>& text) {
    if (!text) return std::nullopt;
    try {
        return parse_frames(*text);
    } catch (const InputError& reason) {
        throw InputError("-f cannot be {}: {}.", quote(*text), reason.what());
    }
}

std::vector<double> parse_metres(std::string_view flag, const std::string& text,
                                 std::string_view format) {
    std::vector<double> values;
    for (const std::string_view part : split(text, ','))
        values.push_back(parse_number<double>(trim(part)).value_or(NAN));
    if (values.size() != split(format, ',').size() ||
        !std::ranges::all_of(values, [](double x) { return std::abs(x) <= max_position; })) {
        throw InputError("{} cannot be {}: it must be {} in metres, each within {} of 0.", flag,
                         quote(text), format, max_position);
    }
    return values;
}

glm::dvec2 parse_position(std::string_view flag, const std::string& text) {
    const std::vector<double> values = parse_metres(flag, text, "U,V");
    return {values[0], values[1]};
}

void RunOptions::add_to(CLI::App& app) {
    add_text_option(app, "--chunk", chunk, "I/N",
                    "Bake the I-th of N contiguous chunks of the frames, from 1");
    app.add_option("--progress", style,
                   fmt::format("{}", fmt::join(Progress::get_style_names(), ", ")))
        ->type_name("STYLE");
    app.add_flag("-q,--quiet", quiet,
                 "Print only warnings, errors, and a --progress style asked for");
}

Progress RunOptions::make_progress() const {
    // A log that closes, as under `| head`, is no reason to drop a job.
    std::signal(SIGPIPE, SIG_IGN);
    return {style, quiet};
}

Frames RunOptions::select_own_chunk(const Frames& frames, const OutputPattern& pattern) const {
    // Before the frames are split, or chunks of one frame each would all take one name.
    pattern.require_distinct(1, frames.size());
    if (!chunk) return frames;
    const std::string& text = *chunk;
    const auto parts = split(text, '/');
    const int index = parse_number<int>(trim(parts.front())).value_or(0);
    const int count = parse_number<int>(trim(parts.back())).value_or(0);
    if (parts.size() != 2 || index < 1 || index > count) {
        throw InputError("--chunk cannot be {}: it must be I/N, with I from 1 to N, as in 1/4.",
                         quote(text));
    }
    return select_chunk(frames, index, count);
}

void SeaOptions::add_to(CLI::App& app) {
    app.add_option("PRESET", preset,
                   "A TOML file, a bake's manifest, or the name of a built-in preset")
        ->type_name("");
    add_text_option(app, "-f,--frames", frames, "FRAMES",
                    "This run's frames: 7, 1-240, 1-240x2, 1,5,10-20");
    add_text_option(app, "-r,--resolution", resolution, "N", "Short for --set tile.resolution=N");
    add_text_option(app, "--maps", maps, "A,B", "Short for --set output.maps=A,B");
    app.add_option("--set", sets, "Set any key; swells count from 1, as in swell.1.height=2")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

Preset SeaOptions::load() const {
    if (!preset) {
        throw InputError(
            "name a preset, as in `ocean-bake breeze -o out -f 1-24`. `ocean-bake presets` lists "
            "the built-in ones, and `ocean-bake --help` the options.");
    }
    std::vector<Assignment> flags;
    flags.reserve(sets.size() + 2);
    for (const std::string& text : sets) flags.push_back(parse_set_flag(text));
    if (resolution) flags.push_back(parse_flag("-r", "tile.resolution", *resolution));
    if (maps) flags.push_back(parse_flag("--maps", "output.maps", *maps));
    return load_preset(*preset, flags);
}

void print_sea_warnings(const OceanScene& scene, const FrameScheduler& scheduler,
                        WaveTables& waves) {
    if (scheduler.is_coordinator())
        std::ranges::for_each(list_sea_warnings(scene.settings, scene.sea, waves.get_integrator()),
                              print_warning);
}

void MachineOptions::add_to(CLI::App& app) {
    app.add_option("--device", device,
                   "A number from `devices`, gpu (never fall back) or software; a bake takes a "
                   "list, as in 0,1")
        ->type_name("D");
    add_threads_to(app);
}

void MachineOptions::add_threads_to(CLI::App& app) {
    app.add_option("--threads", threads,
                   "The most cores to use; by default, those allotted to the process")
        ->type_name("N")
        ->check(CLI::Range(1, max_threads).description(""));
}

std::vector<gl::DeviceChoice> MachineOptions::parse_devices() const {
    constexpr std::size_t max_devices = 64;
    std::vector<gl::DeviceChoice> choices;
    for (const std::string_view part : split(device, ',')) {
        const auto choice = gl::DeviceChoice::parse(trim(part));
        if (!choice || choices.size() == max_devices) {
            throw InputError(
                "--device cannot be {}: it must be gpu, software, auto, a number from `ocean-bake "
                "devices`, or a list of up to {} of those, as in 0,1.",
                quote(device), max_devices);
        }
        choices.push_back(*choice);
    }
    return choices;
}

gl::DeviceChoice MachineOptions::get_device_choice() const {
    const std::vector<gl::DeviceChoice> choices = parse_devices();
    if (choices.size() > 1)
        throw InputError("--device cannot be {}: only a bake takes a list. Name one device.",
                         quote(device));
    return choices.front();
}

bool MachineOptions::keeps_software_pool() const {
    return !threads && get_environment_variable("LP_NUM_THREADS");
}

gl::Context MachineOptions::open_device() const {
    if (!keeps_software_pool()) gl::limit_software_threads(get_thread_budget());
    return gl::Context(get_device_choice());
}

void BakeOptions::add_to(CLI::App& app) {
    sea.add_to(app);
    add_text_option(
        app, "-o,--output", output, "OUTPUT",
        "A directory, by default the preset's name, or a pattern such as out/{map}.####.exr");
    machine.add_to(app);
}

void BakeOptions::add_overwrite_to(CLI::App& app) {
    app.add_flag("--overwrite", overwrite, "Bake this run's frames again, whatever is there");
    add_text_option(app, "--only", only, "NAME",
                    "Bake only one layer or static texture, as in --overwrite --only ship1");
}

BakeRequest BakeOptions::make_request(const Preset& preset) const {
    const Settings& settings = preset.settings;
    const OutputPattern pattern(output.value_or(preset.name + "/"));
    Store::Run run{parse_frames_option(sea.frames).value_or(get_frames(settings)),
                   {},
                   overwrite,
                   !settings.record};
    if (only) run.only = to_lowercase(trim(*only));
    // A part is for the frames that its bake has.
    if (const auto text =
            only && !sea.frames ? read_manifest_text(pattern.get_manifest_path()) : std::nullopt) {
        const Frames requested =
            parse_manifest(*text, pattern.get_manifest_path()).frames.requested;
        if (!requested.empty()) run.frames = requested;
    }
    run.expected.add(run.frames);
    if (settings.frames && pattern.is_numbered()) run.expected.add(*settings.frames);
    const std::vector<gl::DeviceChoice> devices = machine.parse_devices();
    BakeRequest request{pattern, run, devices.front(), machine.get_thread_budget(),
                        machine.keeps_software_pool()};
    request.extra_devices.assign(devices.begin() + 1, devices.end());
    return request;
}

void add_text_option(CLI::App& app, const std::string& flags, std::optional<std::string>& text,
                     const std::string& placeholder, const std::string& help) {
    app.add_option_function<std::string>(
           flags, [&text](const std::string& input) { text = input; }, help)
        ->type_name(placeholder);
}

void add_quiet_flag(CLI::App& app, bool& quiet) {
    app.add_flag("-q,--quiet", quiet, "Print only warnings and errors");
}

void print_warning(const std::string& message) {
    fmt::print(stderr, "Warning: {}\n", message);
}

}  // namespace ocean::cli
