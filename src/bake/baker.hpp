// One worker's pipeline. The OpenGL thread submits each file's work and a fence; once the fence has
// passed, another thread encodes the file, unless the device has done so, and writes it. A ring of
// slots carries the files through, so memory does not grow with the length of a bake.
#pragma once

#include <functional>
#include <future>
#include <semaphore>
#include <span>

#include "bake/plan.hpp"
#include "bake/zip_encoder.hpp"
#include "gl/sync.hpp"
#include "output/exr_encoder.hpp"
#include "store/store.hpp"
#include "synth/scene_evaluator.hpp"

namespace ocean {

/// Seconds in each stage, summed over threads. Stages overlap, and include time spent without a
/// core.
using StageTimes = std::map<std::string, double>;

class Baker {
public:
    /// Called on the baker's own thread for each finished file, in order, with its size.
    using FileCallback = std::function<void(const FrameFile&, std::uint64_t bytes)>;

    /// Opens the device. In software it follows `plan`; on a GPU all `threads` write files.
    Baker(const OceanScene& scene, const Store& store, gl::DeviceChoice device,
          const ThreadPlan& plan, int threads);

    /// Stops at the first failure, and throws it.
    void bake(std::span<const FrameFile> files, const FileCallback& on_file_done);
    void bake(const StaticTextureFile& file);

    /// The approximate size of a file in bytes. Nothing is written.
    std::uint64_t measure_file_size(const FrameFile& file);

    gl::Context context;
    SceneEvaluator evaluator;
    StageTimes times;
    /// Called once, from any thread, just before the first file is renamed to its final name.
    std::function<void()> before_first_commit = [] {};

private:
    struct WriteResult {
        std::uint64_t bytes;
        double encode_seconds;
        double write_seconds;
    };
    /// Float planes, by their texel count.
    using PlanePool = std::map<std::size_t, std::vector<gl::Buffer>>;
    struct Slot {
        FrameFile file{};
        PlanePool host_planes;  ///< For the CPU encoder.
        Image image;            ///< The view of those planes.
        ExrEncoder encoder;
        std::optional<gl::Buffer> zip_records;  ///< For the device encoder.
        gl::Timestamp started;
        gl::Timestamp computed;
        gl::Timestamp encoded;
        std::optional<gl::Fence> fence;
        std::future<WriteResult> result;
    };

    bool encodes_on_device(const Sequence& sequence) const;
    void submit_file(Slot& slot, const FrameFile& file);
    void wait_for_device(Slot& slot);
    EncodedImage encode_file(Slot& slot, int threads) const;
    WriteResult write_file(Slot& slot);
    void collect_result(Slot& slot, const FileCallback& on_file_done);
    CommitCheck wrap_commit_check(const CommitCheck& check);

    const OceanScene& scene_;
    OutputFormat format_;
    const Store& store_;
    bool is_asynchronous_;  ///< False on llvmpipe, which works within the calls that it gets.
    std::map<const Sequence*, std::string> headers_;
    std::map<const Sequence*, float> steps_;
    DeviceZipEncoder zip_encoder_;
    PlanePool device_planes_;
    int writer_count_;
    std::counting_semaphore<> writer_permits_;
    std::mutex mutex_;
    bool has_committed_ = false;
    std::vector<Slot> slots_;  ///< Last, since its threads use the other members.
};

}  // namespace ocean
