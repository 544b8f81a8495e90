// The field graph. Evaluation order, memory use and caching all follow from its table.
#pragma once

#include <string>
#include <vector>

#include "synth/wave_tables.hpp"

namespace ocean {

/// The inputs of a field's uniforms.
struct PassContext {
    const Sea& sea;
    WaveTables& waves;
    FoamCalibrator foam_calibrator = {};
    Instant instant = {};
    SpectrumParameters parameters = {};
    Blend blend = {};
};

struct Field {
    /// How its shader is run.
    enum class Kind {
        waves,      ///< As `composed`, on the tables of the waves: a spectrum.
        transform,  ///< As the FFT's first pass, once for each plane, over the first field it
                    ///< reads.
        rows,       ///< The first half of a transform, which runs along rows alone.
        columns,  ///< The second half of a transform, from its input rows. If no other field needs
                  ///< those rows, both halves run together.
        derivative,   ///< As `columns`, but yields the derivative along V and preserves the rows.
        composed,     ///< Four texels at a time, by synth/compose.glsl.
        ranked,       ///< As `composed`; then each value is replaced by its rank.
        scattered,    ///< One invocation per texel, with atomic writes to any texel.
        downsampled,  ///< As `composed`, but skipped if the input already has the same resolution.
    };
    enum class CacheLifetime {
        instant,  ///< One set of planes serves all the cascades of its size.
        ticks,    ///< Updated tick by tick, with itself as an input.
        keyed,    ///< Valid until get_cache_key() changes.
        permanent,
    };
    using GridSelector = Cascade (*)(const Sea&, const Cascade&);

    std::string_view name;
    std::string shader;
    Kind kind;
    std::vector<std::string_view> inputs;
    int plane_count = 1;
    /// The field's grid, for a map of this cascade.
    GridSelector get_grid = [](const Sea&, const Cascade& cascade) { return cascade; };
    CacheLifetime lifetime = CacheLifetime::instant;
    /// If this is false, the field is omitted from other fields' inputs.
    bool (*exists)(const Sea&, const Cascade&) = [](const Sea&, const Cascade&) { return true; };
    /// Defines beyond the common ones, which shaders/synth/field_inputs.glsl lists.
    gl::Defines (*get_defines)(const Sea&, const Cascade& grid) = nullptr;
    void (*set_uniforms)(const gl::Program&, PassContext&) = nullptr;
    FoamHistory (*get_history)(const Sea&) = nullptr;  ///< For CacheLifetime::ticks.
    double (*get_cache_key)(const Sea&, double frame) = nullptr;

    bool starts_transform() const { return kind == Kind::transform || kind == Kind::rows; }
};

const Field& find_field(std::string_view name);

/// The inputs that exist for this sea. A transform has only the first.
std::vector<const Field*> list_inputs(const Field& field, const Sea& sea, const Cascade& cascade);

/// The fields that are cached on the device to compute `map`.
std::vector<const Field*> list_cached_fields(const Map& map, const Sea& sea,
                                             const Cascade& cascade);

/// Waves of up to this many cycles per tile have second-order bound waves.
double get_bound_wave_limit(const Sea& sea, const SpectrumParameters& parameters,
                            const Cascade& cascade);

}  // namespace ocean
