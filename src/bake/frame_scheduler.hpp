// Distributes frames round-robin among processes, and collects the results in order. With llvmpipe,
// one process per core is much faster than the driver's own threads.
#pragma once

#include <list>

#include "gl/context.hpp"
#include "platform/worker_process.hpp"
#include "scene/ocean_scene.hpp"

namespace ocean {

class FrameScheduler {
public:
    struct Request {
        Frames frames;
        gl::DeviceChoice device;
        int threads;
        bool keep_software_pool;
        /// As for a bake.
        std::function<void()> on_workers_started = [] {};
    };

    /// Runs `job` in each process, with its device open. The job calls process_frames() once.
    static void run(const OceanScene& scene, const Request& request,
                    const std::function<void(const FrameScheduler&)>& job);

    /// Only the coordinator may print or write files.
    bool is_coordinator() const { return coordinator_ == nullptr; }
    int get_thread_count() const { return threads_; }

    /// Every process calls `produce` for its frames. The coordinator produces the first frame, and
    /// calls `consume` for all frames in order.
    void process_frames(const std::function<std::string(int frame)>& produce,
                        const std::function<void(int frame, const std::string&)>& consume) const;

private:
    explicit FrameScheduler(const Frames& frames) : frames_(frames) {}

    const Frames& frames_;
    std::list<WorkerProcess> workers_;
    const Socket* coordinator_ = nullptr;
    int process_index_ = 0;
    int process_count_ = 1;
    int threads_ = 1;
};

}  // namespace ocean
