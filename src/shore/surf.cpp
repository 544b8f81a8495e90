#include "shore/surf.hpp"

#include <glm/common.hpp>

namespace ocean {

namespace glsl {
#include "shore/inputs.glsl"
}

namespace {

constexpr auto transfers_start = static_cast<std::size_t>(ShorePlane::count);

// Greyscale dilation by `cells`, with the factor `decay` per cell of distance.
void dilate(Raster<float>& raster, int cells, float decay) {
    for (int ring = 0; ring < cells; ++ring) {
        const Raster<float> before = raster;
        raster.for_each_cell([&](int x, int y, float& value) {
            value = std::max(value, decay * std::max({before.at(x - 1, y), before.at(x + 1, y),
                                                      before.at(x, y - 1), before.at(x, y + 1)}));
        });
    }
}

}  // namespace

ShoreMaps::ShoreMaps(Synthesizer& synthesizer, const ShoreDomain& domain,
                     const WaveClimate& climate, const Solution& solution)
    : dispatcher_(synthesizer),
      sea_(synthesizer.sea),
      open_depth_(domain.water.depth),
      wave_bound_(ShoreSolution(domain, solution).header.wave_bound),
      coarse_{0, domain.side, domain.resolution, {}},
      fine_{0, domain.side, 2 * domain.resolution, {}},
      downwinds_(climate.downwinds),
      shelter_(make_planes(3, coarse_.count_texels())),
      sums_(make_planes(5, coarse_.count_texels())),
      surf_(make_planes(14, fine_.count_texels())) {
    const ShoreSolution solved(domain, solution);
    bands_ = solved.bands;
    solved_ = make_planes(transfers_start + 2 * bands_.size() + 3 * downwinds_.size(),
                          coarse_.count_texels());
    for (std::size_t i = 0; i < solved_.size(); ++i) solved_[i].upload(solved.get_plane({}, i));
    std::size_t next = sums_.size() + 1;
    using enum ShorePlane;
    for (const ShorePlane plane : {horizontal_gain, limiting_depth, swash, exposure})
        upsample(solved_[static_cast<std::size_t>(plane)], surf_[next++]);
    upload_ground(domain, solved.header.wave_height);
    for (int cascade = 0; cascade < static_cast<int>(solved.header.cascade_count); ++cascade)
        add_source(domain, cascade);
}

void ShoreMaps::upload_ground(const ShoreDomain& domain, double wave_height) {
    const int side = fine_.resolution;
    Raster<float> sink;
    const Raster<float> depth = domain.rasterize_depths(side, &sink);
    for (float& hollow : sink.values) hollow = compute_sink(hollow);
    dilate(sink, 2, 1);
    // A rim may be thinner than that.
    sink.for_each_cell([&](int x, int y, float& value) { value = depth.at(x, y) > 0 ? 0 : value; });
    Raster<float> rocks(side, side);
    Raster<float> weights(side, side);
    const auto cell = to_float(domain.side / side);
    rocks.for_each_cell([&](int x, int y, float& rock) {
        weights(x, y) = to_float(domain.get_blend_weight(domain.get_cell_position(x, y, side)));
        if (depth.at(x, y) <= 0) return;
        const float land = std::min(
            {depth.at(x - 1, y), depth.at(x + 1, y), depth.at(x, y - 1), depth.at(x, y + 1)});
        if (land <= 0) rock = glm::smoothstep(0.08F, 0.25F, (depth.at(x, y) - land) / cell);
    });
    dilate(rocks, 10, std::exp(-cell / to_float(2 + 1.5 * wave_height)));
    std::size_t next = surf_.size() - 4;
    for (const Raster<float>* plane :
         std::initializer_list<const Raster<float>*>{&depth, &sink, &rocks, &weights})
        surf_[next++].upload(plane->values);
}

void ShoreMaps::add_source(const ShoreDomain& domain, int cascade) {
    Source& source = sources_.emplace_back(sea_, domain, cascade);
    source.coordinates = make_planes(2, coarse_.count_texels());
    source.fields = make_planes(4, source.grid.count_texels());
    for (gl::Handle& texture : source.textures) {
        texture = gl::make_texture(GL_R32F, source.grid.resolution, source.grid.resolution);
        gl::set_linear_filter(texture);
    }
    // The tile is read where variation has bent it. Its rows run towards -V.
    const int variation_resolution = get_variation_texture().resolution;
    std::array<Raster<float>, 2> warps;
    std::array<Raster<float>, 2> coordinates;
    for (int axis = 0; axis < 2; ++axis) {
        Raster<float> warp_texture(variation_resolution, variation_resolution);
        if (sea_.variation > 0)
            warp_texture.values =
                dispatcher_.synthesizer.get_static_texture(get_variation_texture())[axis]
                    .download();
        warps[axis] = {variation_resolution + 2, variation_resolution + 2};
        warps[axis].for_each_cell([&](int x, int y, float& warp) {
            warp = warp_texture((x + variation_resolution - 1) % variation_resolution,
                                (y + variation_resolution - 1) % variation_resolution);
        });
        coordinates[axis] = {coarse_.resolution, coarse_.resolution};
        coordinates[axis].for_each_cell([&](int x, int y, float& coordinate) {
            const glm::dvec2 tiles =
                domain.get_cell_position(x, y, coarse_.resolution) / source.grid.size;
            const glm::dvec2 texel =
                glm::fract(tiles * glm::dvec2(1, -1) / (1.0 * variation_tiles)) *
                    (1.0 * variation_resolution) +
                0.5;
            coordinate =
                to_float(glm::fract((axis == 0 ? 1 : -1) *
                                    (tiles[axis] + warps[axis].sample_bilinear(texel.x, texel.y))));
        });
        source.coordinates[axis].upload(coordinates[axis].values);
    }
}

void ShoreMaps::upsample(const gl::Buffer& plane, const gl::Buffer& target) {
    dispatcher_.run_composed("shore/upsample.comp", {}, fine_, {&plane}, {&target});
}

void ShoreMaps::add_band(std::size_t index, const Source& source, Instant instant,
                         const Blend& blend, double choppiness) {
    const WaveBand& band = bands_[index];
    const Cascade& tile = source.grid;
    const double scale = tile.size / sea_.cascades.front().size;
    const glm::dvec2 cycles(scale * band.min_cycles,
                            std::min(scale * band.max_cycles, source.max_cycles));
    if (std::max(cycles.x, source.min_cycles) >= cycles.y) return;

    glsl::FrameUniforms uniforms{};
    uniforms.time = instant.time;
    uniforms.blend = to_float(blend.weight);
    const float middle = band.first_heading + band.angle / 2;
    const glsl::Sector sector{
        glm::vec2(cycles),
        {std::cos(middle), std::sin(middle)},
        band.angle > 6.28F ? -2 : std::cos(band.angle / 2),
        to_float(choppiness * sea_.water.gravity / (band.omega * band.omega))};
    const Planes fields(source.fields);
    dispatcher_.synthesizer.waves.bind(tile, blend);
    dispatcher_.run_composed("shore/band.comp",
                             {{"BLENDS", sea_.get_wave_keyframes().size() > 1 ? 1 : 0}}, tile, {},
                             list_planes(fields.first(2)), uniforms, sector);
    for (std::size_t part = 0; part < 2; ++part) {
        dispatcher_.run_transform("synth/sum.comp", {}, tile, fields[part],
                                  fields.subspan(2 + part, 1));
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, fields[2 + part].id());
        glTextureSubImage2D(source.textures[part].id(), 0, 0, 0, tile.resolution, tile.resolution,
                            GL_RED, GL_FLOAT, nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        glBindTextureUnit(14 + part, source.textures[part].id());
    }
    PlaneList inputs = list_planes(sums_, Planes(solved_).subspan(transfers_start + 2 * index, 2));
    inputs.insert(inputs.end(), {source.coordinates.data(), &source.coordinates[1]});
    dispatcher_.run_composed("shore/gather.comp", {}, coarse_, inputs, list_planes(sums_), sector);
}

void ShoreMaps::update_shelter(double downwind) {
    const auto last = static_cast<double>(downwinds_.size() - 1);
    const double range = downwinds_.back() - downwinds_.front();
    const double angle =
        std::remainder(downwind - std::midpoint(downwinds_.front(), downwinds_.back()), two_pi);
    const double position = last == 0 ? 0 : last * std::clamp(0.5 + angle / range, 0.0, 1.0);
    if (std::exchange(shelter_position_, position) == position) return;
    const auto get_planes = [&](double index) {
        return Planes(solved_)
            .last(3 * downwinds_.size())
            .subspan(3 * static_cast<std::size_t>(index), 3);
    };
    dispatcher_.run_composed("shore/mix.comp", {}, coarse_,
                             list_planes(get_planes(position), get_planes(std::ceil(position))),
                             list_planes(shelter_), glsl::Scaling{to_float(glm::fract(position))});
    upsample(shelter_.front(), surf_[sums_.size()]);
}

void ShoreMaps::sum_bands(Instant instant) {
    const Blend blend = find_blend(sea_, instant.frame);
    const double choppiness = sea_.get_parameters(instant.frame).choppiness;
    for (const gl::Buffer& sum : sums_) sum.fill(0);
    for (const Source& source : sources_) {
        for (std::size_t index = 0; index < bands_.size(); ++index)
            add_band(index, source, instant, blend, choppiness);
    }
    for (std::size_t i = 0; i < sums_.size(); ++i) upsample(sums_[i], surf_[i]);
}

void ShoreMaps::run_surf_shader(const std::string& shader, const gl::Defines& defines,
                                Instant instant, Planes planes) {
    if (std::exchange(summed_instant_, instant) != instant) sum_bands(instant);
    const double downwind = sea_.get_parameters(instant.frame).get_downwind();
    update_shelter(downwind);
    dispatcher_.run_composed(
        shader, defines, fine_, list_planes(surf_), list_planes(planes),
        glsl::Surf{{std::cos(downwind), std::sin(downwind)},
                   to_float(open_depth_),
                   to_float(compute_open_height(dispatcher_.synthesizer, instant.frame)),
                   wave_bound_});
}

float ShoreMaps::sample_largest_displacement(const Frames& frames) {
    constexpr int sample_count = 8;
    // In seconds: longer than a wave group, and no multiple of a common period.
    constexpr double sample_interval = 41.3;
    std::multimap<double, int, std::greater<>> by_amplitude;
    for (const int frame : frames)
        by_amplitude.emplace(compute_open_height(dispatcher_.synthesizer, frame) *
                                 std::max(sea_.get_parameters(frame).choppiness, 1.0),
                             frame);
    std::erase_if(by_amplitude, [threshold = 0.7 * by_amplitude.begin()->first](const auto& entry) {
        return entry.first < threshold;
    });
    std::vector<Instant> instants;
    for (int sample = 0; sample < sample_count; ++sample) {
        Instant& instant = instants.emplace_back(sea_.clock.get_instant(
            std::next(by_amplitude.begin(), sample % std::ssize(by_amplitude))->second));
        instant.time += sample * sample_interval / sea_.clock.get_unit_seconds();
    }
    for (const Hero& hero : sea_.heroes) instants.push_back(sea_.clock.get_instant(hero.frame));

    const std::vector<float> sinks = surf_[surf_.size() - 3].download();
    const std::vector<gl::Buffer> planes = make_planes(3, fine_.count_texels());
    float largest_square = 0;
    for (const Instant instant : instants) {
        run_surf_shader("shore/displacement.comp", {}, instant, planes);
        const std::array parts{planes[0].download(), planes[1].download(), planes[2].download()};
        for (std::size_t i = 0; i < sinks.size(); ++i) {
            const float square =
                parts[0][i] * parts[0][i] + parts[1][i] * parts[1][i] + parts[2][i] * parts[2][i];
            largest_square = std::max(largest_square, sinks[i] > 0 ? 0 : square);
        }
    }
    return std::sqrt(largest_square);
}

void ShoreMaps::render(const Map& map, int frame, Planes channels) {
    const Instant now = sea_.clock.get_instant(frame);
    const std::string displacement_shader = "shore/displacement.comp";
    if (map.name == "displacement" || map.name == "height")
        return run_surf_shader(displacement_shader, {}, now, channels);
    if (map.name == "shelter") {
        update_shelter(sea_.get_parameters(frame).get_downwind());
        for (int i = 0; i < 3; ++i) channels[i].copy(shelter_[i], 0, coarse_.count_texels());
        return;
    }
    if (map.has_trait(Map::foam) || map.name == "traces") {
        return run_surf_shader("shore/foam.comp",
                               {{"TRACES", map.has_trait(Map::foam) ? 0 : 1},
                                {"SPRAY", map.has_trait(Map::vector) ? 1 : 0}},
                               now, channels);
    }
    while (displaced_.size() < (map.name == "normal" ? 3U : 6U))
        displaced_.emplace_back(fine_.count_texels());
    const Planes displaced(displaced_);
    if (map.name == "normal") {
        run_surf_shader(displacement_shader, {}, now, displaced.first(3));
        return dispatcher_.run_composed("synth/stencil_normal.comp", {}, fine_,
                                        list_planes(displaced.first(3)), list_planes(channels));
    }
    constexpr double seconds = 0.01;
    for (const int sign : {-1, 1}) {
        Instant shifted = now;
        shifted.time += sign * seconds / sea_.clock.get_unit_seconds();
        run_surf_shader(displacement_shader, {}, shifted, displaced.subspan(sign > 0 ? 3 : 0, 3));
    }
    dispatcher_.run_composed(
        "synth/difference.comp", {}, fine_, list_planes(displaced), list_planes(channels),
        glsl::Scaling{to_float(sea_.get_parameters(frame).speed / (2 * seconds))});
}

}  // namespace ocean
