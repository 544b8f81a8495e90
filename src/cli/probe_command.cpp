#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"

#include "synth/subsurface_sampler.hpp"

namespace ocean::cli {
namespace {

struct ProbeCommand {
    SeaOptions sea;
    MachineOptions machine;
    std::vector<std::string> positions;
};

using Positions = std::vector<glm::dvec3>;

void print_rows(const FrameScheduler& scheduler, std::string_view header,
                const std::function<std::string(int)>& format_rows) {
    if (scheduler.is_coordinator()) fmt::print("{}\n", header);
    scheduler.process_frames(format_rows,
                             [](int, const std::string& rows) { fmt::print("{}", rows); });
}

void print_surface(SceneEvaluator& evaluator, const Positions& positions,
                   const FrameScheduler& scheduler) {
    Surface surface(evaluator, {"displacement", "normal", "velocity"}, false);
    print_rows(scheduler,
               "frame,u,v,height,normal_u,normal_v,normal_up,velocity_u,velocity_v,velocity_up",
               [&](int frame) {
                   surface.set_frame(frame);
                   std::string rows;
                   auto position = positions.begin();
                   for (const glsl::SurfacePoint& point :
                        surface.query_points({positions.begin(), positions.end()})) {
                       const std::array values{point.position.z, point.normal.x,   point.normal.y,
                                               point.normal.z,   point.velocity.x, point.velocity.y,
                                               point.velocity.z};
                       rows += fmt::format("{},{},{},{:.6g}\n", frame, position->x, position->y,
                                           fmt::join(values, ","));
                       ++position;
                   }
                   return rows;
               });
}

void print_water(SceneEvaluator& evaluator, const Positions& positions,
                 const FrameScheduler& scheduler) {
    SubsurfaceSampler sampler(evaluator, {positions.begin(), positions.end()});
    print_rows(
        scheduler, "frame,u,v,z,wet,velocity_u,velocity_v,velocity_up,pressure", [&](int frame) {
            sampler.set_frame(frame);
            std::string rows;
            for (std::size_t i = 0; i < positions.size(); ++i) {
                const glm::dvec3& position = positions[i];
                const bool is_wet = sampler.is_wet(i, to_float(position.z));
                const auto [velocity, pressure] =
                    is_wet ? sampler.sample(i, to_float(position.z)) : SubsurfaceSampler::Sample();
                rows += fmt::format("{},{},{},{},{:d},{:.6g},{:.6g},{:.6g},{:.7g}\n", frame,
                                    position.x, position.y, position.z, is_wet, velocity.x,
                                    velocity.y, velocity.z, pressure);
            }
            return rows;
        });
}

ExitStatus run_probe(const ProbeCommand& command) {
    const Preset preset = command.sea.load();
    if (command.positions.empty())
        throw InputError("name a position in metres, as in --at 10,-25.");
    const auto has_height = [](const std::string& text) { return split(text, ',').size() > 2; };
    const bool is_below = has_height(command.positions.front());
    Positions positions;
    for (const std::string& text : command.positions) {
        std::vector<double> values = parse_metres("--at", text, has_height(text) ? "U,V,Z" : "U,V");
        if (has_height(text) != is_below)
            throw InputError(
                "--at cannot be both U,V and U,V,Z, which print other columns. Run each kind "
                "alone.");
        values.resize(3);
        positions.emplace_back(values[0], values[1], values[2]);
    }
    const Frames frames =
        parse_frames_option(command.sea.frames).value_or(get_frames(preset.settings));
    OceanScene scene = make_scene(preset, print_warning);
    std::vector<std::array<glm::dvec2, 2>> boxes;
    for (const glm::dvec2 position : positions) boxes.push_back({position, position});
    if (is_below) remove_layers(scene, boxes, print_warning);

    FrameScheduler::run(
        scene, command.machine.make_scheduler_request(frames),
        [&](const FrameScheduler& scheduler) {
            SceneEvaluator evaluator(scene.sea, scene.layers, scheduler.get_thread_count());
            print_sea_warnings(scene, scheduler, evaluator.synthesizer.waves);
            evaluator.solve(make_solver_cache(preset, scene));
            (is_below ? print_water : print_surface)(evaluator, positions, scheduler);
        });
    return ExitStatus::success;
}

}  // namespace

Action define_probe(CLI::App& app) {
    const auto command = std::make_shared<ProbeCommand>();
    command->sea.add_to(app);
    app.add_option("--at", command->positions,
                   "A position in metres from the tile's corner, with Z for the water at that "
                   "height; give as many as you like")
        ->type_name("U,V[,Z]")
        ->allow_extra_args(false);
    command->machine.add_to(app);
    return [command] { return run_probe(*command); };
}

}  // namespace ocean::cli
