// Computes the cascades' maps on the current context, by traversing the field graph with a cache. A
// map's values depend only on the sea, the cascade and the frame, never on earlier calls.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "synth/passes.hpp"

namespace ocean {

class Synthesizer {
public:
    explicit Synthesizer(const Sea& source_sea) : sea(source_sea), waves(sea), passes(sea, waves) {}

    /// Fills one buffer for each of the map's channels, row by row from the +V edge, in metres.
    /// Vectors are along U, along V and up. Host buffers can be read after gl::finish().
    void render(const Map& map, int cascade, int frame, Planes channels);
    Planes get_static_texture(const StaticTexture& texture);
    /// One field of the graph. The planes are valid until the next field or map is computed.
    Planes get_field(std::string_view name, const Cascade& cascade, Instant instant) {
        return fetch_field(get_node(find_field(name), cascade), instant);
    }

    void set_heroes(const HeroOffsets& offsets);

    /// An upper bound on the device memory for these pairs of a map and a cascade index, in bytes.
    static double estimate_memory(const Sea& source_sea,
                                  const std::vector<std::pair<const Map*, int>>& maps);

    const Sea& sea;
    WaveTables waves;
    PassRunner passes;

private:
    /// A field's planes, and the cascade and instant of their contents.
    struct CacheEntry {
        std::vector<gl::Buffer> planes;
        std::optional<std::pair<int, Instant>> key;
    };
    /// A field, its resolution and, unless cascades share it, the cascade.
    using CacheSlot = std::tuple<const Field*, int, int>;

    static CacheSlot get_cache_slot(const Field& field, const Cascade& grid);
    const PassNode& get_node(const Field& field, const Cascade& cascade);
    Planes fetch_field(const PassNode& node, Instant instant);
    void update_histories(const PassNode& node, Instant instant);
    void advance_history(const PassNode& node, Instant instant, const CacheEntry& entry);
    void compute_field(const PassNode& node, Instant instant, Planes planes,
                       bool completes_transform = false);

    std::map<std::tuple<const Field*, int, int>, PassNode> nodes_;
    std::map<CacheSlot, CacheEntry> cache_;
};

}  // namespace ocean
