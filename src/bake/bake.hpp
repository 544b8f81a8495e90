// Runs a bake: finds the pending files, checks resources, and computes and writes the files.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "gl/context.hpp"
#include "scene/ocean_scene.hpp"
#include "store/store.hpp"
#include "synth/scene_evaluator.hpp"

namespace ocean {

struct BakeRequest {
    OutputPattern pattern;
    Store::Run run;
    gl::DeviceChoice device;
    int threads = 1;
    bool keep_software_pool = false;  ///< The user has set LP_NUM_THREADS.
    /// Called once the workers are forked. The caller must start no thread earlier: a lock held
    /// during a fork would stay locked in the child.
    std::function<void()> on_workers_started = [] {};
    /// Each gets a worker process, with an equal part of the frames and of the threads.
    std::vector<gl::DeviceChoice> extra_devices = {};
};

/// Receives a bake's progress, on the thread that started the bake.
class BakeListener {
public:
    virtual ~BakeListener() = default;
    virtual void on_warning(const std::string& message) = 0;
    virtual void on_start(const gl::Device& device, std::size_t files) = 0;
    virtual void on_file_written(int frame) = 0;
    virtual void on_solver_progress(const std::string& /*name*/, double /*share*/) {}
};

struct BakeResult {
    std::size_t frames = 0;  ///< The number of frames with at least one file written.
    std::size_t files = 0;
    std::size_t files_kept = 0;
    std::uint64_t bytes = 0;
    int processes = 1;
    std::optional<std::string> only;  ///< The layer or static texture given to --only.
    std::map<std::string, double> stage_seconds;
};

/// Makes no OpenGL context if the bake is already finished.
BakeResult run_bake(const OceanScene& scene, const BakeRequest& request, BakeListener& listener);

struct PreflightResult {
    Manifest manifest;  ///< The manifest that the bake will write.
    bool is_solved;     ///< False if this machine could not compute the solutions.
};

/// For a bake that other machines will run: warns and throws as run_bake() would before its first
/// file, and stores only the solutions. Unless `must_solve` is true, a missing device or too little
/// memory on this machine is only a warning.
PreflightResult run_preflight(const OceanScene& scene, const BakeRequest& request,
                              BakeListener& listener, bool must_solve);

}  // namespace ocean
