#include "bake/plan.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "output/exr_layout.hpp"
#include "platform/resource_limits.hpp"
#include "synth/heroes.hpp"
#include "synth/synthesizer.hpp"

namespace ocean {
namespace {

// What a process with a context takes before it bakes anything.
constexpr double driver_bytes = 200e6;
constexpr double max_worker_bytes = 600e6;
constexpr double slot_bytes_per_thread = 256e6;

}  // namespace

Workload::Workload(const OceanScene& scene, const std::vector<const Sequence*>& sequences) {
    std::vector<std::pair<const Map*, int>> maps;
    std::set<int> layers;
    std::map<int, double> planes;
    for (const Sequence* sequence : sequences) {
        const ExrLayout layout = sequence->get_layout(get_output_format(scene.settings));
        if (sequence->is_periodic()) maps.emplace_back(sequence->map, sequence->cascade);
        if (!sequence->is_periodic()) layers.insert(sequence->layer);
        prefers_consecutive_frames |=
            sequence->map->has_trait(Map::foam) || !sequence->is_periodic();
        double& max_count = planes[layout.width * layout.height];
        max_count =
            std::max(max_count, sequence->map->count_channels() * (layout.mipmaps ? 4.0 / 3 : 1));
        slot_bytes = std::max(slot_bytes, layout.get_max_file_size());
    }
    for (const auto& [texels, count] : planes) slot_bytes += count * sizeof(float) * texels;
    field_bytes = Synthesizer::estimate_memory(scene.sea, maps) + estimate_hero_memory(scene.sea);
    for (const int layer : layers) field_bytes += scene.layers[layer].memory_bytes;
    prefers_consecutive_frames |= scene.sea.is_animated();
}

double Workload::get_min_memory() const {
    return driver_bytes + field_bytes + slot_bytes;
}

ThreadPlan plan_threads(const Workload& workload, std::size_t frames,
                        const ResourceLimits& limits) {
    const int budget = limits.thread_budget;
    constexpr double frames_per_worker = 4;
    const auto workers =
        static_cast<int>(std::min({static_cast<double>(std::min(budget, limits.cpu_count)),
                                   static_cast<double>(frames) / frames_per_worker,
                                   limits.memory / 2 / workload.get_min_memory()}));
    if (budget == 1) return {};
    if (workload.get_min_memory() <= max_worker_bytes && 4 * workers >= 3 * budget)
        return {.worker_count = workers};
    // With every processor in the budget, neither stage can overstep it, and each fills the other's
    // gaps. Otherwise they split it about as they split the work.
    if (budget >= limits.cpu_count) return {.shader_threads = budget, .encoder_threads = budget};
    const int encoders = std::max(budget / 4, 1);
    return {.shader_threads = budget - encoders, .encoder_threads = encoders};
}

std::vector<std::vector<FrameFile>> partition_files(const Workload& workload,
                                                    const std::vector<FrameFile>& files,
                                                    int workers) {
    const std::size_t frames = count_frames(files);
    std::vector<std::vector<FrameFile>> partitions(workers);
    std::size_t frame_index = 0;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (i > 0 && files[i].frame != files[i - 1].frame) ++frame_index;
        partitions[workload.prefers_consecutive_frames ? frame_index * workers / frames
                                                       : frame_index % workers]
            .push_back(files[i]);
    }
    return partitions;
}

int count_slots(const Workload& workload, const gl::Device& device, int writer_count,
                bool is_asynchronous) {
    const double required =
        workload.get_min_memory() - (device.is_software ? 0 : workload.field_bytes);
    const double allowed = get_allowed_memory();
    if (required > allowed) {
        throw Failure(
            "this bake needs {} of memory and only {} is available. Ask for more, lower the "
            "resolution, or bake fewer maps at once.",
            format_bytes(required), format_bytes(allowed));
    }
    if (workload.slot_bytes == 0) return 1;
    // Files are collected in order, so spare slots keep the writers busy behind a large file.
    const double max_count =
        is_asynchronous ? 2.0 * writer_count + device_queue_depth + 1 : writer_count + 1.0;
    const double useful = std::clamp(slot_bytes_per_thread * writer_count / workload.slot_bytes,
                                     std::min(2.0, max_count), max_count);
    return static_cast<int>(std::min(useful, 1 + 0.8 * (allowed - required) / workload.slot_bytes));
}

}  // namespace ocean
