#include "bake/bake.hpp"

#include <poll.h>

#include <list>

#include "bake/limits.hpp"
#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "platform/resource_limits.hpp"
#include "platform/worker_process.hpp"
#include "store/solution_store.hpp"
#include "validation/sea_warnings.hpp"

namespace ocean {
namespace {

// Validates the bake and stores its solutions. Returns the manifest's statistics.
Json prepare_bake(const OceanScene& scene, const BakeRequest& request, const Store& store,
                  Baker& baker, BakeListener& listener) {
    WaveTables& waves = baker.evaluator.synthesizer.waves;
    const SeaState state = waves.get_state();
    const OutputFormat format = get_output_format(scene.settings);
    require_half_fits(store.get_descriptor().sequences, format, state);
    SolutionStore solutions(store.get_pattern(), store.get_descriptor());
    const SolverCache solver_cache = [&](const std::string& name, const auto& solve) {
        return solutions.load_or_solve(name, [&] {
            return solve([&](double fraction) { listener.on_solver_progress(name, fraction); });
        });
    };
    baker.evaluator.solve(solver_cache, request.run.only);
    for (const std::string& warning :
         list_sea_warnings(scene.settings, scene.sea, waves.get_integrator()))
        listener.on_warning(warning);
    require_disk_space(store, format, baker);
    if (!solutions.write_pending()) baker.evaluator.solve(solver_cache, request.run.only);
    return scene.compute_statistics(baker.evaluator, store.get_statistics());
}

// Runs in a child process. It waits for three messages: that it is needed, that the solutions are
// stored, and that the directory is claimed. It reports each file, and then its stage times or its
// error.
void run_worker(const OceanScene& scene, const BakeRequest& request, const Store& store,
                const std::vector<FrameFile>& files, gl::DeviceChoice device,
                const ThreadPlan& plan, int threads, const Socket& parent) {
    try {
        if (!parent.receive()) return;
        Baker baker(scene, store, device, plan, threads);
        if (!request.extra_devices.empty()) parent.send("opened");
        const auto solve = [&] {
            baker.evaluator.solve(make_read_only_cache(store.get_pattern(), store.get_descriptor()),
                                  request.run.only);
        };
        if (!scene.has_solutions()) {
            // Foam warms up while the parent checks the bake. The parent comes to foam last, and by
            // then finds its shaders in the driver's cache.
            solve();
            const auto foam_file = std::ranges::find_if(files, [](const FrameFile& file) {
                return file.sequence->map->has_trait(Map::foam);
            });
            if (!files.empty())
                baker.measure_file_size(foam_file == files.end() ? files.front() : *foam_file);
        }
        if (!parent.receive()) return;
        if (scene.has_solutions()) solve();
        baker.before_first_commit = [&] {
            if (!parent.receive()) throw Failure("the bake has ended.");
            parent.exit_on_close();
        };
        baker.bake(files, [&](const FrameFile& file, std::uint64_t bytes) {
            parent.send({{"frame", file.frame}, {"bytes", bytes}});
        });
        parent.send({{"times", baker.times}});
        // The kernel frees the driver's memory faster than the driver's destructors do.
        _exit(0);
    } catch (const Error& error) {
        parent.send({{"status", error.get_status()}, {"error", error.what()}});
    } catch (const std::exception& error) {
        parent.send({{"status", ExitStatus::failed}, {"error", error.what()}});
    }
}

// Blocks for the next message. Throws if the worker has died or reports an error.
Json receive_report(const WorkerProcess& worker) {
    const std::optional<Json> message = worker.socket.receive();
    if (!message) {
        throw Failure(
            "one of the bake's processes died, perhaps for lack of memory. Finished frames are "
            "valid: run the command again, with fewer --threads.");
    }
    if (message->contains("error")) throw Error(message->at("status"), message->at("error"));
    return *message;
}

// Processes the workers' messages, and removes finished workers. `timeout` is in milliseconds, and
// -1 waits until all have finished.
void poll_workers(std::list<WorkerProcess>& workers, int timeout, BakeListener& listener,
                  BakeResult& result) {
    for (;;) {
        std::vector<pollfd> sockets;
        for (const WorkerProcess& worker : workers)
            sockets.push_back({worker.socket.descriptor, POLLIN, 0});
        if (sockets.empty() ||
            TEMP_FAILURE_RETRY(poll(sockets.data(), sockets.size(), timeout)) == 0)
            return;
        const auto ready = std::ranges::find_if(sockets, &pollfd::revents);
        const auto worker =
            std::next(workers.begin(), ready == sockets.end() ? 0 : ready - sockets.begin());
        const Json message = receive_report(*worker);
        if (message.contains("times")) {
            for (const auto& [stage, seconds] : message.at("times").get<StageTimes>())
                result.stage_seconds[stage] += seconds;
            workers.erase(worker);
        } else {
            result.bytes += message.at("bytes").get<std::uint64_t>();
            listener.on_file_written(message.at("frame"));
        }
    }
}

void bake_files(const OceanScene& scene, const BakeRequest& request, Store& store,
                BakeListener& listener, BakeResult& result) {
    const Stopwatch stopwatch;
    const Workload workload(scene, store.get_sequences());
    // Both the processes and llvmpipe's pool must be settled before a driver loads and the device
    // is known.
    const int device_count = 1 + static_cast<int>(request.extra_devices.size());
    const int threads = std::max(request.threads / device_count, 1);
    ThreadPlan plan{.worker_count = device_count,
                    .shader_threads = threads,
                    .encoder_threads = threads > 1 ? threads : 0};
    if (!request.keep_software_pool) {
        if (device_count == 1)
            plan = plan_threads(workload, result.frames,
                                {threads, count_affinity_cpus(), get_allowed_memory()});
        gl::limit_software_threads(plan.shader_threads);
    }
    auto partitions = partition_files(workload, store.get_pending_files(), plan.worker_count);
    std::list<WorkerProcess> workers;
    for (std::size_t i = 1; i < partitions.size(); ++i) {
        workers.emplace_back([&](const Socket& parent) {
            if (device_count > 1) {
                run_worker(scene, request, store, partitions[i], request.extra_devices[i - 1], plan,
                           threads, parent);
            } else {
                run_worker(scene, request, store, partitions[i], {gl::DeviceChoice::Kind::software},
                           {}, 1, parent);
            }
        });
    }
    request.on_workers_started();

    Baker baker(scene, store, request.device, plan, threads);
    const gl::Device& device = baker.context.get_device();
    if (!device.is_software && device_count == 1) {
        workers.clear();
        partitions = {store.get_pending_files()};
    }
    for (const WorkerProcess& worker : workers) worker.socket.send("needed");
    // A device that cannot be opened must fail the bake before anything is written.
    for (const WorkerProcess& worker : workers) {
        if (device_count > 1) receive_report(worker);
    }
    const Json statistics = prepare_bake(scene, request, store, baker, listener);
    make_directory(store.get_pattern().get_directory());
    for (const WorkerProcess& worker : workers) worker.socket.send("solved");
    // A run that fails before its first file leaves the manifest as it was.
    baker.before_first_commit = [&] {
        store.claim_directory(statistics);
        for (const WorkerProcess& worker : workers) worker.socket.send("go");
    };
    result.stage_seconds["setup"] = stopwatch.get_seconds();
    result.processes = static_cast<int>(partitions.size());

    listener.on_start(device, store.get_pending_files().size());
    const Baker::FileCallback on_file_done = [&](const FrameFile& file, std::uint64_t bytes) {
        result.bytes += bytes;
        listener.on_file_written(file.frame);
        poll_workers(workers, 0, listener, result);
    };
    const std::span<const FrameFile> files = partitions.front();
    const std::size_t first = std::min<std::size_t>(files.size(), 1);
    baker.bake(files.first(first), on_file_done);
    for (const StaticTextureFile* texture : store.get_pending_textures()) baker.bake(*texture);
    baker.bake(files.subspan(first), on_file_done);
    if (files.empty()) store.claim_directory(statistics);
    poll_workers(workers, -1, listener, result);
    for (const auto& [stage, seconds] : baker.times) result.stage_seconds[stage] += seconds;
}

}  // namespace

BakeResult run_bake(const OceanScene& scene, const BakeRequest& request, BakeListener& listener) {
    const Store::WarningCallback warn = [&](const std::string& text) { listener.on_warning(text); };
    Store store(request.pattern, scene.make_descriptor(), request.run, warn);
    BakeResult result;
    if (request.run.frames.empty()) return result;
    result.files = store.get_pending_files().size();
    result.files_kept = request.run.frames.size() * store.get_sequences().size() - result.files;
    result.frames = count_frames(store.get_pending_files());
    if (result.files > 0 || !store.get_pending_textures().empty() ||
        store.get_statistics().is_null())
        bake_files(scene, request, store, listener, result);
    store.finish_run(warn);
    result.only = request.run.only;
    return result;
}

PreflightResult run_preflight(const OceanScene& scene, const BakeRequest& request,
                              BakeListener& listener, bool must_solve) {
    const Store store(request.pattern, scene.make_descriptor(), request.run,
                      [&](const std::string& text) { listener.on_warning(text); });
    Manifest manifest{
        request.pattern.format_name(), store.get_descriptor(), {}, describe_state({})};
    manifest.frames.add(request.run.frames);
    try {
        Baker baker(scene, store, must_solve ? request.device : gl::DeviceChoice(), {},
                    request.threads);
        manifest.statistics = prepare_bake(scene, request, store, baker, listener);
        return {manifest, true};
    } catch (const Error& error) {
        if (must_solve || error.get_status() == ExitStatus::bad_input ||
            error.get_status() == ExitStatus::cannot_write)
            throw;
        listener.on_warning(fmt::format(
            "the sea and the disk cannot be checked on this machine, so each task will: {}",
            error.what()));
    }
    return {manifest, !scene.has_solutions()};
}

}  // namespace ocean
