#include <set>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/progress.hpp"
#include "foam/grids.hpp"
#include "output/movie.hpp"
#include "output/png.hpp"
#include "platform/atomic_file.hpp"
#include "platform/signals.hpp"
#include "preview/views.hpp"
#include "settings/values.hpp"

namespace ocean::cli {
namespace {

constexpr glm::ivec2 default_size{960, 540};
constexpr int min_image_side = 16;
constexpr int max_image_side = 4096;

struct PreviewCommand {
    SeaOptions sea;
    MachineOptions machine;
    std::optional<std::string> output;
    std::optional<std::string> size;
    std::string view = "sea";
    Camera camera;
    bool quiet = false;
};

std::optional<glm::ivec2> parse_size(const std::optional<std::string>& text) {
    if (!text) return std::nullopt;
    const std::string input = to_lowercase(*text);
    const auto parts = split(input, 'x');
    const glm::ivec2 size(parse_number<int>(parts.front()).value_or(0),
                          parse_number<int>(parts.back()).value_or(0));
    if (parts.size() != 2 || size != glm::clamp(size, min_image_side, max_image_side)) {
        throw InputError("--size cannot be {}: it must be WIDTHxHEIGHT, each from {} to {}.",
                         quote(*text), min_image_side, max_image_side);
    }
    return size;
}

// A sequence whose name has no frame number gets one.
OutputPattern make_image_pattern(const std::string& output, std::size_t frames) {
    if (!to_lowercase(output).ends_with(".png")) {
        throw InputError(
            "-o cannot be {}: a preview's name ends in .png or .mp4, as in sea.png, sea.####.png "
            "or sea.mp4.",
            quote(output));
    }
    OutputPattern pattern(output, ".png");
    if (frames == 1 || pattern.is_numbered()) return pattern;
    return OutputPattern(std::filesystem::path(output).replace_extension("####.png"), ".png");
}

// More texels than these add nothing that an image of the default size shows. The waves are the
// same at any resolution, so the preview is of the same sea.
void reduce_resolution(Sea& sea, bool is_maps_view) {
    const Cascade foam_grid = get_breaking_grid(sea);
    for (Cascade& cascade : sea.cascades) {
        int sufficient = sea.cascades.size() > 1 ? 512 : 1024;
        if (&cascade != &sea.cascades.back())
            sufficient = round_up_resolution(cascade.get_required_resolution(), sufficient);
        if (cascade.index == foam_grid.index)
            sufficient = std::max(sufficient, get_streak_resolution(foam_grid));
        cascade.resolution = std::min(cascade.resolution, is_maps_view ? 512 : sufficient);
    }
}

// Frames that are some way apart play at a lower rate, so that the sea keeps its speed.
Ratio compute_movie_rate(Ratio fps, const Frames& frames) {
    std::set<std::int64_t> steps;
    for (std::size_t i = 1; i < frames.size(); ++i) steps.insert(frames[i] - frames[i - 1]);
    if (steps.empty()) return fps;
    if (steps.size() > 1)
        print_warning(
            "the frames are not evenly spaced, so the movie has a cut at each wider gap.");
    return value::make_frame_rate_type().read(
        std::max(fps.to_double() / static_cast<double>(*steps.begin()), 0.001));
}

using Draw = std::function<Image(int frame)>;

void write_movie(const std::string& path, Ratio fps, const Frames& frames,
                 const FrameScheduler& scheduler, const Draw& draw, bool quiet) {
    if (scheduler.is_coordinator()) require_writable(path);
    std::optional<Movie> movie;
    Progress progress("auto", quiet);
    progress.set_total(frames.size(), "frames");
    scheduler.process_frames(
        [&](int frame) {
            const Image image = draw(frame);
            if (scheduler.is_coordinator() && !movie)
                movie.emplace(image.width, image.height, compute_movie_rate(fps, frames));
            const std::vector<std::uint8_t> bytes = to_bytes(image);
            return std::string(bytes.begin(), bytes.end());
        },
        [&](int frame, const std::string& bytes) {
            movie->add_frame(bytes);
            progress.on_file_written(frame);
        });
    if (!movie) return;
    movie->write(path);
    if (!quiet) fmt::print("{}\n", path);
}

void write_images(const OutputPattern& pattern, const std::string& view,
                  const FrameScheduler& scheduler, const Draw& draw, bool quiet) {
    scheduler.process_frames([&](int frame) { return encode_png(draw(frame)); },
                             [&](int frame, const std::string& bytes) {
                                 const std::filesystem::path path =
                                     pattern.get_path(view, frame).lexically_normal();
                                 make_directory(path.parent_path());
                                 write_atomically(path, bytes);
                                 if (!quiet) fmt::print("{}\n", path.string());
                             });
}

Draw make_view(const PreviewCommand& command, const Preset& preset, SceneEvaluator& evaluator,
               const Camera& camera, std::optional<glm::ivec2> size, bool is_movie) {
    Synthesizer& synthesizer = evaluator.synthesizer;
    if (command.view == "spectrum") {
        return [&, size](int frame) {
            return draw_spectrum(synthesizer.sea, synthesizer.waves, frame,
                                 size.value_or(default_size));
        };
    }
    if (command.view == "maps") {
        std::vector<const Map*> maps;
        for (const Map& map : get_all_maps()) maps.push_back(&map);
        if (command.sea.maps) maps = preset.settings.maps;
        return [&, maps, size](int frame) {
            return draw_maps(synthesizer.sea, synthesizer, maps, frame, size);
        };
    }
    return [view = std::make_shared<SeaView>(evaluator, preset, camera, size.value_or(default_size),
                                             is_movie ? 1 : 2)](int frame) {
        return view->draw(frame);
    };
}

// A movie has the preset's frames, and an image the first hero's or else the first.
Frames get_default_frames(const Settings& settings, bool is_movie) {
    if (is_movie) return get_frames(settings);
    return {settings.heroes.empty() ? get_frames(settings).front() : settings.heroes.front().frame};
}

ExitStatus run_preview(const PreviewCommand& command) {
    const Preset preset = command.sea.load();
    const std::optional<glm::ivec2> size = parse_size(command.size);
    const std::string output = command.output.value_or(preset.name + ".png");
    const bool is_movie = to_lowercase(output).ends_with(".mp4");
    const Frames frames = parse_frames_option(command.sea.frames)
                              .value_or(get_default_frames(preset.settings, is_movie));
    const OutputPattern pattern =
        make_image_pattern(is_movie ? "unused.png" : output, frames.size());
    const OceanScene scene = make_scene(preset, print_warning);

    Camera camera = command.camera;
    const std::size_t ships = preset.settings.ships.size();
    if (std::cmp_greater(camera.followed_ship.value_or(0), ships)) {
        throw InputError("--follow cannot be {}: the preset has {}.", *camera.followed_ship,
                         format_count(ships, "ship"));
    }
    if (ships > 0 && !camera.position && preset.settings.heroes.empty())
        camera.followed_ship = camera.followed_ship.value_or(1);

    if (command.view == "maps" && !scene.layers.empty())
        print_warning("--view maps shows the cascades, and no layers.");
    Sea sea = scene.sea;
    if (command.view != "spectrum" && !command.sea.resolution)
        reduce_resolution(sea, command.view == "maps");

    FrameScheduler::Request request = command.machine.make_scheduler_request(frames);
    request.on_workers_started = install_signal_handler;
    FrameScheduler::run(scene, request, [&](const FrameScheduler& scheduler) {
        WaveTables full_resolution_waves(scene.sea);
        print_sea_warnings(scene, scheduler, full_resolution_waves);
        SceneEvaluator evaluator(sea, scene.layers, scheduler.get_thread_count());
        if (command.view != "spectrum") evaluator.solve(make_solver_cache(preset, scene));
        const Draw draw = make_view(command, preset, evaluator, camera, size, is_movie);
        if (is_movie)
            return write_movie(output, preset.settings.fps, frames, scheduler, draw, command.quiet);
        write_images(pattern, command.view, scheduler, draw, command.quiet);
    });
    return ExitStatus::success;
}

}  // namespace

Action define_preview(CLI::App& app) {
    const auto command = std::make_shared<PreviewCommand>();
    Camera& camera = command->camera;
    command->sea.add_to(app);
    add_text_option(
        app, "-o,--output", command->output, "FILE",
        "A .png, in which #### stands for the frame, or an .mp4; by default the preset's name");
    app.add_option("--view", command->view, "sea, maps (each tiled 2 x 2) or spectrum")
        ->type_name("VIEW")
        ->transform(CLI::IsMember({"sea", "maps", "spectrum"}, CLI::ignore_case).description(""));
    add_text_option(app, "--size", command->size, "WxH",
                    fmt::format("In pixels; by default {}x{}", default_size.x, default_size.y));
    app.add_option_function<std::string>(
           "--camera-at",
           [&camera](const std::string& text) {
               camera.position = parse_position("--camera-at", text);
           },
           "Metres from the tile's corner; by default there, or in sight of the first hero")
        ->type_name("U,V");
    add_numeric_option(app, "--camera-height", camera.height,
                       value::make_number_type(0.01, 100'000, "m"),
                       "Metres above level 0; by default clear of every crest");
    add_numeric_option(
        app, "--camera-heading", camera.heading, value::make_direction_type(),
        "Degrees counter-clockwise from +U; by default at the first hero, or across the waves");
    add_numeric_option(app, "--camera-pitch", camera.pitch,
                       value::make_number_type(-30, 90, "degrees"),
                       "Degrees down from level; by default 7, or at the ship that is followed");
    add_numeric_option(
        app, "--follow", camera.followed_ship, value::make_integer_type(1, max_ships),
        "The ship that the camera moves with, and from which --camera-at is measured; by "
        "default the first, unless there is a --camera-at or a hero");
    add_numeric_option(
        app, "--camera-fov", camera.field_of_view, value::make_number_type(1, 120, "degrees"),
        fmt::format("Degrees from left to right; by default {}", camera.field_of_view));
    add_quiet_flag(app, command->quiet);
    command->machine.add_to(app);
    return [command] { return run_preview(*command); };
}

}  // namespace ocean::cli
