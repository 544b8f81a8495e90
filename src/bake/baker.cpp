#include "bake/baker.hpp"

#include <algorithm>

#include "bake/rounding.hpp"
#include "base/stopwatch.hpp"
#include "store/static_textures.hpp"

namespace ocean {

Baker::Baker(const OceanScene& scene, const Store& store, gl::DeviceChoice device,
             const ThreadPlan& plan, int threads)
    : context(device),
      evaluator(scene.sea, scene.layers, threads),
      scene_(scene),
      format_(get_output_format(scene.settings)),
      store_(store),
      is_asynchronous_(!gl::is_llvmpipe()),
      writer_count_(context.get_device().is_software || threads == 1 ? plan.encoder_threads
                                                                     : threads),
      writer_permits_(std::max(writer_count_, 1)),
      slots_(count_slots({scene, store.get_sequences()}, context.get_device(), writer_count_,
                         is_asynchronous_)) {
    for (const Sequence& sequence : store.get_descriptor().sequences) {
        headers_[&sequence] = store.get_descriptor().format_header(sequence);
    }
}

void Baker::bake(std::span<const FrameFile> files, const FileCallback& on_file_done) {
    // If the system will not start a thread, the work is deferred to this one.
    const std::launch policy =
        writer_count_ == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
    const std::size_t queue_depth =
        is_asynchronous_ ? std::min<std::size_t>(device_queue_depth, slots_.size() / 2) : 0;
    for (std::size_t i = 0; i < files.size() + slots_.size(); ++i) {
        Slot& slot = slots_[i % slots_.size()];
        collect_result(slot, on_file_done);
        if (i < files.size()) submit_file(slot, files[i]);
        if (i < queue_depth || i - queue_depth >= files.size()) continue;
        Slot& oldest = slots_[(i - queue_depth) % slots_.size()];
        wait_for_device(oldest);
        oldest.result = std::async(policy, [this, &oldest] { return write_file(oldest); });
    }
}

void Baker::bake(const StaticTextureFile& file) {
    const int resolution = file.texture->resolution;
    const Image image = Image::make_blank(resolution, resolution);
    auto channel = image.channels.begin();
    for (const gl::Buffer& plane : evaluator.synthesizer.get_static_texture(*file.texture)) {
        std::ranges::copy(plane.download(), channel++->values);
    }
    ExrEncoder encoder;
    write_exr(get_texture_path(file, store_.get_pattern()),
              encoder.encode(get_texture_layout(file), image, writer_count_),
              get_texture_metadata(file), {1, 1},
              wrap_commit_check([] { return Commit::replace; }));
}

std::uint64_t Baker::measure_file_size(const FrameFile& file) {
    submit_file(slots_.front(), file);
    wait_for_device(slots_.front());
    return encode_file(slots_.front(), writer_count_).count_bytes();
}

bool Baker::encodes_on_device(const Sequence& sequence) const {
    return is_asynchronous_ && DeviceZipEncoder::supports_layout(sequence.get_layout(format_));
}

void Baker::submit_file(Slot& slot, const FrameFile& file) {
    const Stopwatch stopwatch;
    const Sequence& sequence = *file.sequence;
    const bool on_device = encodes_on_device(sequence);
    const std::size_t texel_count = std::size_t{1} * sequence.width * sequence.height;
    std::vector<gl::Buffer>& pool = (on_device ? device_planes_ : slot.host_planes)[texel_count];
    while (std::ssize(pool) < sequence.map->count_channels())
        pool.emplace_back(texel_count,
                          on_device ? gl::Buffer::Memory::device : gl::Buffer::Memory::host);
    const Planes planes = std::span(pool).first(sequence.map->count_channels());
    if (!steps_.contains(&sequence))
        steps_[&sequence] = compute_rounding_step(sequence, scene_.settings, scene_.sea,
                                                  evaluator.synthesizer.waves);

    slot.file = file;
    if (is_asynchronous_) slot.started.record();
    if (sequence.is_periodic()) {
        evaluator.synthesizer.render(*sequence.map, sequence.cascade, file.frame, planes);
    } else {
        evaluator.render_layer(sequence.layer, *sequence.map, file.frame, planes);
    }
    if (is_asynchronous_) slot.computed.record();

    const float step = steps_[&sequence];
    std::vector<DeviceZipEncoder::Channel> channels;
    slot.image = {sequence.width, sequence.height, {}};
    for (const Axis axis : list_axes(*sequence.map, format_.axes, format_.units)) {
        slot.image.channels.push_back({sequence.map->get_channel_names()[channels.size()],
                                       planes[axis.plane].data(), axis.factor, step});
        channels.push_back({&planes[axis.plane], axis.factor, step});
    }
    if (on_device) {
        const ExrLayout layout = sequence.get_layout(format_);
        const std::size_t word_count = DeviceZipEncoder::count_record_words(layout);
        if (!slot.zip_records || slot.zip_records->size() < word_count)
            slot.zip_records.emplace(word_count, gl::Buffer::Memory::host);
        zip_encoder_.submit(layout, channels, *slot.zip_records);
    }
    if (is_asynchronous_) slot.encoded.record();
    slot.fence.emplace();
    times["compute"] += stopwatch.get_seconds();
}

void Baker::wait_for_device(Slot& slot) {
    const Stopwatch stopwatch;
    slot.fence->wait();
    times[is_asynchronous_ ? "device_wait" : "compute"] += stopwatch.get_seconds();
    if (!is_asynchronous_) return;
    times["device_compute"] += slot.computed.get_seconds_since(slot.started);
    times["device_encode"] += slot.encoded.get_seconds_since(slot.computed);
}

EncodedImage Baker::encode_file(Slot& slot, int threads) const {
    const ExrLayout layout = slot.file.sequence->get_layout(format_);
    return encodes_on_device(*slot.file.sequence)
               ? DeviceZipEncoder::read_records(layout, *slot.zip_records)
               : slot.encoder.encode(layout, slot.image, threads);
}

Baker::WriteResult Baker::write_file(Slot& slot) {
    writer_permits_.acquire();
    const auto release = [](std::counting_semaphore<>* permits) { permits->release(); };
    const std::unique_ptr<std::counting_semaphore<>, decltype(release)> permit(&writer_permits_);

    const Stopwatch stopwatch;
    const FrameFile& file = slot.file;
    const Sequence& sequence = *file.sequence;
    FrameMetadata label{format_version, sequence.name, file.frame, headers_.at(&sequence)};
    if (!sequence.is_periodic())
        label.window =
            evaluator.layers[sequence.layer].find_grid(*sequence.map)->get_window(file.frame);
    // One slot is being computed, and the others share the threads.
    const EncodedImage image =
        encode_file(slot, writer_count_ / std::max(static_cast<int>(slots_.size()) - 1, 1));
    const double encode_seconds = stopwatch.get_seconds();
    const std::uint64_t bytes =
        write_exr(store_.get_pattern().get_path(sequence.name, file.frame), image, label,
                  format_.fps, wrap_commit_check([&] { return store_.check_commit(file); }));
    return {bytes, encode_seconds, stopwatch.get_seconds() - encode_seconds};
}

CommitCheck Baker::wrap_commit_check(const CommitCheck& check) {
    return [this, check] {
        if (const std::scoped_lock lock(mutex_); !has_committed_) {
            before_first_commit();
            has_committed_ = true;
        }
        return check();
    };
}

void Baker::collect_result(Slot& slot, const FileCallback& on_file_done) {
    if (!slot.result.valid()) return;
    const WriteResult result = slot.result.get();
    times["encode"] += result.encode_seconds;
    times["write"] += result.write_seconds;
    on_file_done(slot.file, result.bytes);
}

}  // namespace ocean
