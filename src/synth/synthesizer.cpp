#include "synth/synthesizer.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "foam/grids.hpp"

namespace ocean {

Synthesizer::CacheSlot Synthesizer::get_cache_slot(const Field& field, const Cascade& grid) {
    return {&field, grid.resolution,
            field.lifetime == Field::CacheLifetime::instant ? 0 : grid.index};
}

double Synthesizer::estimate_memory(const Sea& source_sea,
                                    const std::vector<std::pair<const Map*, int>>& maps) {
    std::set<CacheSlot> slots;
    std::set<std::tuple<int, int, bool>> tables;
    double float_count = 0;
    for (const auto& [map, index] : maps) {
        const Cascade& cascade = source_sea.cascades.at(index);
        for (const Field* field : list_cached_fields(*map, source_sea, cascade)) {
            const Cascade grid = field->get_grid(source_sea, cascade);
            int planes = slots.insert(get_cache_slot(*field, grid)).second ? field->plane_count : 0;
            if (field->kind == Field::Kind::waves &&
                tables.emplace(index, grid.resolution, grid.is_breaking_grid).second) {
                planes += WaveTables::count_planes(source_sea);
            }
            float_count += static_cast<double>(planes * grid.count_texels());
        }
    }
    return float_count * sizeof(float);
}

void Synthesizer::render(const Map& map, int cascade, int frame, Planes channels) {
    assert(std::ssize(channels) == map.count_channels());
    for (const std::string_view name : map.fields) {
        const Field& field = find_field(name);
        const PassNode& node = get_node(field, sea.cascades.at(cascade));
        if (cache_.contains(get_cache_slot(field, node.grid)) ||
            channels.front().requires_staging_copy()) {
            // Another map reads it too, or it would be slow to work on in place.
            const Planes planes = fetch_field(node, sea.clock.get_instant(frame));
            for (int i = 0; i < field.plane_count; ++i)
                channels[i].copy(planes[i], 0, planes[i].size());
        } else {
            compute_field(node, sea.clock.get_instant(frame), channels.first(field.plane_count));
        }
        channels = channels.subspan(field.plane_count);
    }
}

Planes Synthesizer::get_static_texture(const StaticTexture& texture) {
    return get_field(texture.map.name, {get_breaking_grid(sea).index, 1, texture.resolution, {}},
                     {});
}

void Synthesizer::set_heroes(const HeroOffsets& offsets) {
    waves.set_heroes(offsets);

    for (auto& [slot, entry] : cache_) {
        if (std::get<0>(slot)->lifetime != Field::CacheLifetime::permanent) entry.key.reset();
    }
}

const PassNode& Synthesizer::get_node(const Field& field, const Cascade& cascade) {
    const auto [found, is_new] = nodes_.try_emplace({&field, cascade.index, cascade.resolution});
    PassNode& node = found->second;
    if (!is_new) return node;
    node = {&field, field.get_grid(sea, cascade), {}};
    for (const Field* input_node : list_inputs(field, sea, cascade))
        node.inputs.push_back(&get_node(*input_node, cascade));
    return node;
}

Planes Synthesizer::fetch_field(const PassNode& node, Instant instant) {
    const Field& field = *node.field;
    CacheEntry& entry = cache_[get_cache_slot(field, node.grid)];
    while (std::ssize(entry.planes) < field.plane_count)
        entry.planes.emplace_back(node.grid.count_texels());
    std::pair requested_key(node.grid.index, instant);
    if (field.lifetime == Field::CacheLifetime::permanent) requested_key.second = {};
    if (field.lifetime == Field::CacheLifetime::keyed)
        requested_key.second = {field.get_cache_key(sea, instant.frame)};
    if (entry.key == requested_key) return entry.planes;
    if (field.lifetime == Field::CacheLifetime::ticks) {
        advance_history(node, instant, entry);
    } else {
        compute_field(node, instant, entry.planes);
    }
    entry.key = requested_key;
    return entry.planes;
}

// Histories are updated first, since they overwrite other fields' planes with earlier instants.
void Synthesizer::update_histories(const PassNode& node, Instant instant) {
    for (const PassNode* input_node : node.inputs) {
        if (input_node->field->lifetime == Field::CacheLifetime::ticks)
            fetch_field(*input_node, instant);
        if (input_node->field->lifetime == Field::CacheLifetime::instant)
            update_histories(*input_node, instant);
    }
}

// Continues from the previous frame if that is cheaper than replaying the history's whole duration.
void Synthesizer::advance_history(const PassNode& node, Instant instant, const CacheEntry& entry) {
    const Clock& clock = sea.clock;
    const FoamHistory history = node.field->get_history(sea);
    const std::int64_t now = history.find_last_tick(clock, instant.time);
    auto ticks = history.stride *
                 std::llround(std::ceil(glsl::HISTORY_STEPS / history.count_decay_steps(clock)));
    if (clock.is_looping()) ticks = std::min<long long>(ticks, clock.count_ticks_between(1, 0) + 1);
    const std::int64_t gap =
        entry.key
            ? clock.count_ticks_between(history.find_last_tick(clock, entry.key->second.time), now)
            : -1;
    if (gap >= 0 && gap < ticks && !(clock.is_frozen() && sea.is_animated())) {
        ticks = gap;
    } else {
        for (const gl::Buffer& plane : entry.planes) plane.fill(0);
    }
    for (std::int64_t tick = now - ticks + history.stride; tick <= now; tick += history.stride) {
        compute_field(node, clock.get_tick_instant(tick, instant), entry.planes);
    }
}

void Synthesizer::compute_field(const PassNode& node, Instant instant, Planes planes,
                                bool completes_transform) {
    assert(planes.front().size() == node.grid.count_texels());
    const Field& field = *node.field;
    if (field.kind == Field::Kind::downsampled &&
        node.inputs.front()->grid.resolution == node.grid.resolution) {
        return compute_field(*node.inputs.front(), instant, planes);
    }
    if (field.kind == Field::Kind::columns &&
        !cache_.contains(get_cache_slot(*node.inputs.front()->field, node.grid))) {
        return compute_field(*node.inputs.front(), instant, planes, true);
    }
    if (field.lifetime == Field::CacheLifetime::instant) update_histories(node, instant);
    std::vector<const gl::Buffer*> inputs;
    for (const PassNode* input_node : node.inputs) {
        for (const gl::Buffer& plane :
             input_node == &node ? planes : fetch_field(*input_node, instant))
            inputs.push_back(&plane);
    }
    passes.run(node, instant, inputs, planes, completes_transform);
}

}  // namespace ocean
