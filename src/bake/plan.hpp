// Allocates a bake's threads and memory.
//
// A worker is a process with its own OpenGL context. A GPU gets one worker, and all threads encode.
// With llvmpipe, one single-threaded worker per core is fastest: the cores never synchronise or
// share cached data. If there are too few frames for that, or they are too large, one worker
// divides each frame among llvmpipe's threads and the encoder threads.
#pragma once

#include <vector>

#include "gl/context.hpp"
#include "scene/ocean_scene.hpp"

namespace ocean {

/// The resources that one worker needs.
struct Workload {
    Workload(const OceanScene& scene, const std::vector<const Sequence*>& sequences);

    double field_bytes;     ///< On the device.
    double slot_bytes = 0;  ///< For one file in flight.

    bool prefers_consecutive_frames = false;  ///< A frame is cheaper after the one before it.

    /// The minimum memory with llvmpipe, in bytes. With a GPU most of it is device memory.
    double get_min_memory() const;
};

struct ThreadPlan {
    int worker_count = 1;
    int shader_threads = 1;   ///< llvmpipe's pool; with 1, the worker's own thread.
    int encoder_threads = 0;  ///< With 0, the worker's own thread.
};

struct ResourceLimits {
    int thread_budget;  ///< The threads to use.
    int cpu_count;      ///< The size of the affinity mask.
    double memory;
};

/// The plan for llvmpipe.
ThreadPlan plan_threads(const Workload& workload, std::size_t frames, const ResourceLimits& limits);

/// Returns each worker's files. All files of a frame go to one worker, since they share fields.
std::vector<std::vector<FrameFile>> partition_files(const Workload& workload,
                                                    const std::vector<FrameFile>& files,
                                                    int workers);

/// The files that are queued on a GPU while the OpenGL thread waits for the oldest.
constexpr int device_queue_depth = 4;

/// The number of files in flight: as many as keep the device and `writer_count` threads busy, and
/// fit in memory. Throws Failure if not even one fits.
int count_slots(const Workload& workload, const gl::Device& device, int writer_count,
                bool is_asynchronous);

}  // namespace ocean
