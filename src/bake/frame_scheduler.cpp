#include "bake/frame_scheduler.hpp"

#include "platform/resource_limits.hpp"

namespace ocean {
namespace {

int count_processes(const OceanScene& scene, const FrameScheduler::Request& request) {
    double bytes = 300e6;
    for (const Cascade& cascade : scene.sea.cascades)
        bytes += 200.0 * static_cast<double>(cascade.count_texels());
    for (const Layer& layer : scene.layers) bytes += 2 * layer.memory_bytes;
    // Each process computes its own solutions.
    const double min_frames_per_process = scene.has_solutions() ? 20 : 4;
    const auto count = static_cast<int>(std::min(
        {1.0 * std::min(request.threads, count_affinity_cpus()), get_allowed_memory() / 2 / bytes,
         static_cast<double>(request.frames.size()) / min_frames_per_process}));
    return request.keep_software_pool || 4 * count < 3 * request.threads ? 1 : count;
}

}  // namespace

void FrameScheduler::run(const OceanScene& scene, const Request& request,
                         const std::function<void(const FrameScheduler&)>& job) {
    FrameScheduler scheduler(request.frames);
    scheduler.process_count_ = count_processes(scene, request);
    scheduler.threads_ = scheduler.process_count_ > 1 ? 1 : request.threads;
    if (!request.keep_software_pool) gl::limit_software_threads(scheduler.threads_);
    for (int index = 1; index < scheduler.process_count_; ++index) {
        scheduler.workers_.emplace_back([&](const Socket& coordinator) {
            scheduler.coordinator_ = &coordinator;
            scheduler.process_index_ = index;
            if (!coordinator.receive()) return;
            try {
                coordinator.exit_on_close();
                const gl::Context context({gl::DeviceChoice::Kind::software});
                job(scheduler);
            } catch (const std::exception&) {
                // The coordinator produces the missing frames.
                return;
            }
        });
    }
    request.on_workers_started();
    const gl::Context context(request.device);
    if (!context.get_device().is_software) {
        scheduler.workers_.clear();
        scheduler.process_count_ = 1;
        scheduler.threads_ = request.threads;
    }
    for (const WorkerProcess& worker : scheduler.workers_) worker.socket.send("needed");
    job(scheduler);
}

void FrameScheduler::process_frames(
    const std::function<std::string(int)>& produce,
    const std::function<void(int, const std::string&)>& consume) const {
    for (int i = 0; i < std::ssize(frames_); ++i) {
        const int owner = i % process_count_;
        if (!is_coordinator()) {
            if (owner == process_index_) coordinator_->send_bytes(produce(frames_[i]));
            continue;
        }
        // A frame that a worker failed to send is produced here, so the coordinator reports any
        // error.
        const auto received = owner == 0
                                  ? std::nullopt
                                  : std::next(workers_.begin(), owner - 1)->socket.receive_bytes();
        consume(frames_[i], received ? *received : produce(frames_[i]));
    }
}

}  // namespace ocean
