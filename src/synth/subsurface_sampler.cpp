#include "synth/subsurface_sampler.hpp"

#include <algorithm>
#include <cassert>

namespace ocean {
namespace {

constexpr double water_density = 1025;
// Each interval between levels is this many times the one above, so that a cubic through four
// levels is within 2% for any wave that is still significant there.
constexpr double level_spacing_ratio = 1.3;
constexpr int max_level_count = 40;
// A wave is omitted where its amplitude has decayed by exp(-max_decay_exponent).
constexpr double max_decay_exponent = 8;

// From the surface to the bed, or to the depth at which the longest wave is negligible.
std::vector<float> compute_rest_depths(const Sea& sea, const SpectrumParameters& parameters) {
    double shortest = sea.cascades.front().size;
    for (const WaveSystem& system : parameters.systems)
        shortest = std::min(shortest, two_pi / sea.get_peak_wavenumber(system));
    for (const GridWave& wave : sea.regular_waves) shortest = std::min(shortest, two_pi / wave.k);
    const double last =
        std::min(sea.water.depth, max_decay_exponent / sea.cascades.front().get_k_step());
    const int gaps = static_cast<int>(
        std::clamp(std::ceil(std::log1p(last / (shortest / 100)) / std::log(level_spacing_ratio)),
                   4.0, max_level_count - 1.0));
    std::vector<float> depths;
    for (int level = 0; level <= gaps; ++level) {
        depths.push_back(to_float(last * ((std::pow(level_spacing_ratio, level) - 1) /
                                          (std::pow(level_spacing_ratio, gaps) - 1))));
    }
    return depths;
}

std::vector<std::string_view> list_required_maps(const Sea& sea) {
    if (sea.water.is_deep()) return {"displacement", "velocity"};
    return {"displacement", "velocity", "head"};
}

// Lagrange's, for a cubic through four nodes.
glm::vec4 compute_lagrange_weights(float x, const float* nodes) {
    glm::vec4 numerators(1);
    glm::vec4 denominators(1);
    for (int i = 0; i < 4; ++i) {
        for (int j = 1; j < 4; ++j) {
            numerators[i] *= x - nodes[(i + j) % 4];
            denominators[i] *= nodes[i] - nodes[(i + j) % 4];
        }
    }
    return numerators / denominators;
}

}  // namespace

SubsurfaceSampler::SubsurfaceSampler(SceneEvaluator& evaluator, std::vector<glm::vec2> positions)
    : sea_(evaluator.synthesizer.sea),
      dispatcher_(evaluator.synthesizer),
      surface_(evaluator, list_required_maps(sea_), false),
      positions_(std::move(positions)),
      bed_(to_float(-sea_.water.depth)) {
    assert(evaluator.layers.empty());
}

double SubsurfaceSampler::estimate_memory(const Sea& sea, double positions) {
    std::vector<std::pair<const Map*, int>> maps;
    double float_count = 0;
    for (const Cascade& cascade : sea.cascades) {
        for (const char* name : {"displacement", "velocity"})
            maps.emplace_back(find_map(name), cascade.index);
        // Three textures of four channels, and three planes.
        float_count += 15.0 * static_cast<double>(cascade.count_texels());
    }
    return Synthesizer::estimate_memory(sea, maps) + float_count * sizeof(float) +
           positions * (max_level_count * sizeof(Point) + 2 * sizeof(glsl::SurfacePoint));
}

void SubsurfaceSampler::set_frame(int frame) {
    frame_ = frame;
    const SpectrumParameters parameters = sea_.get_parameters(frame);
    choppiness_ = to_float(parameters.choppiness);
    depths_ = compute_rest_depths(sea_, parameters);
    levels_.resize(depths_.size());
    for (std::vector<Point>& points : levels_) points.clear();
}

bool SubsurfaceSampler::render(const Map& map, const Cascade& cascade, float depth, Planes planes) {
    if (cascade.band.low * std::exp(-band_edge_width) * depth > max_decay_exponent) return false;
    const bool is_rate = map.has_trait(Map::rate);
    const auto transform = [&](const std::string& spectrum, int first_plane, Planes result) {
        const Planes waves = dispatcher_.synthesizer.get_field(
            spectrum + (is_rate ? "_rate" : ""), cascade, sea_.clock.get_instant(frame_));
        dispatcher_.run_transform(
            "synth/subsurface.comp", {}, cascade, waves.front(), result,
            glsl::RestDepth{depth, choppiness_, first_plane, is_rate ? 1 : 0});
    };
    if (&map == &get_head_map()) {
        transform("spectrum", 3, planes.first(1));
        return true;
    }
    transform("spectrum", 0, planes.first(2));
    transform(find_field("raised").exists(sea_, cascade) ? "raised" : "spectrum", 2,
              planes.last(1));
    return true;
}

void SubsurfaceSampler::make_level(int index) {
    const float depth = depths_[index];
    surface_.set_frame(frame_, [&](const Map& map, int cascade, Planes planes) {
        return render(map, sea_.cascades[cascade], depth, planes);
    });
    for (const glsl::SurfacePoint& point : surface_.query_points(positions_, index == 0))
        levels_[index].push_back({point.velocity, point.position.z - depth, point.position.w});
}

void SubsurfaceSampler::prepare_levels(float z) {
    const int last = static_cast<int>(depths_.size()) - 1;
    const auto is_above = [&](const Point& point) { return point.height >= z; };
    int lowest = 0;
    while (lowest < last && std::ranges::any_of(get_level(lowest), is_above)) ++lowest;
    // A search starts from how far the surface is above the sample.
    const float deepest = std::ranges::max(get_level(0), {}, &Point::height).height - z;
    while (lowest < last && depths_[lowest] <= deepest) ++lowest;
    for (int index = 0; index <= std::clamp(lowest + 1, 3, last); ++index) get_level(index);
}

SubsurfaceSampler::Sample SubsurfaceSampler::sample(std::size_t position, float z) {
    const auto point = [&](int index) -> const Point& { return get_level(index)[position]; };
    const auto weight = to_float(water_density * sea_.water.gravity);
    if (z < bed_) return {};
    if (z >= point(0).height) return {point(0).velocity, 0};
    const int last = static_cast<int>(depths_.size()) - 1;
    int upper =
        static_cast<int>(std::ranges::upper_bound(depths_, point(0).height - z) - depths_.begin()) -
        1;
    while (point(upper).height < z) --upper;
    while (upper < last && point(upper + 1).height >= z) ++upper;
    if (upper == last) return {point(last).velocity, weight * (point(last).head - z)};

    // The water's rest depth: by a straight line between two levels, and then by the cubic.
    const int first = std::clamp(upper - 1, 0, last - 3);
    const std::array neighbours{point(first), point(first + 1), point(first + 2), point(first + 3)};
    const float top = point(upper).height;
    const float stretch = (depths_[upper + 1] - depths_[upper]) / (top - point(upper + 1).height);
    float depth = depths_[upper] + stretch * (top - z);
    glm::vec4 weights = compute_lagrange_weights(depth, &depths_[first]);
    for (int i = 0; i < 4; ++i) depth += stretch * weights[i] * (neighbours[i].height - z);
    depth = std::clamp(depth, depths_[upper], depths_[upper + 1]);
    weights = compute_lagrange_weights(depth, &depths_[first]);

    Sample result{{}, weight * depth};
    for (int i = 0; i < 4; ++i) {
        result.velocity += weights[i] * neighbours[i].velocity;
        result.pressure += weights[i] * weight * neighbours[i].head;
    }
    return result;
}

}  // namespace ocean
