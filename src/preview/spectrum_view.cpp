#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gl/context.hpp"
#include "preview/drawing.hpp"
#include "preview/views.hpp"

namespace ocean {
namespace {

constexpr float decades_shown = 4;
constexpr glm::vec3 band_colour{0.35, 0.9, 0.78};

glm::vec3 map_to_colour(float level) {
    constexpr std::array<glm::vec3, 5> stops{{{0.03, 0.03, 0.1},
                                              {0.3, 0.08, 0.45},
                                              {0.73, 0.21, 0.36},
                                              {0.98, 0.55, 0.1},
                                              {1, 0.98, 0.7}}};
    const float position = std::clamp(level, 0.0F, 0.9999F) * (stops.size() - 1);
    const auto stop = static_cast<std::size_t>(position);
    return glm::mix(stops.at(stop), stops.at(stop + 1), glm::fract(position));
}

// A disc whose radius goes with log(k).
struct Disc {
    int side;
    glm::ivec2 corner;
    double longest;
    double shortest;

    float get_radius(double wavelength) const {
        return static_cast<float>(side / 2.0 * std::log(longest / wavelength) /
                                  std::log(longest / shortest));
    }
};

gl::Buffer evaluate_spectrum(const Sea& sea, WaveTables& waves, int frame, const Disc& disc) {
    gl::Buffer energy(static_cast<std::size_t>(disc.side) * disc.side, gl::Buffer::Memory::host);
    const gl::Program& program = waves.shaders.prepare_program(
        "preview/spectrum.comp", sea, sea.get_parameters(frame), sea.cascades.front(),
        sea.get_parameters(frame).systems, list_scales(waves.get_integrals(frame)));
    program.set_uniforms(glsl::Disc{{two_pi / disc.longest, two_pi / disc.shortest}, disc.side});
    energy.bind_for_writing(0, 0, energy.size());
    program.dispatch(disc.side, disc.side);
    gl::finish();
    return energy;
}

void draw_legend(const Image& image, const Sea& sea, const SeaState& state,
                 const std::vector<double>& band) {
    const int scale = std::max(image.height / 360, 1);
    glm::ivec2 cursor(8 * scale);
    const auto draw_line = [&](const std::string& text, glm::vec3 colour = text_colour) {
        draw_text(image, cursor, text, scale, colour);
        cursor.y += line_height * scale;
    };
    draw_line(fmt::format("Hs {:.3g} m", state.height));
    draw_line(fmt::format("peak {:.3g} s, {:.4g} m", state.peak_period, state.peak_wavelength));
    draw_line(
        fmt::format("{} {:.4g} to {:.3g} m", sea.cascades.size() > 1 ? "tiles hold" : "tile holds",
                    band.front(), band.back()),
        band_colour);
    draw_line(fmt::format("{:.1f}% of the energy", 100 * state.retained_energy), band_colour);
    cursor.y = image.height - 4 * line_height * scale;
    draw_line("angle: where waves travel to");
    draw_line("radius: wavelength");
    draw_line(fmt::format("colour: energy, {} decades", decades_shown));
}

}  // namespace

Image draw_spectrum(const Sea& sea, WaveTables& waves, int frame, glm::ivec2 size) {
    const SeaState state = waves.get_state(frame);
    std::vector<double> band;
    for (const Cascade& cascade : sea.cascades) band.push_back(cascade.get_max_wavelength());
    band.push_back(3 * sea.cascades.back().size / sea.cascades.back().resolution);

    const double peak = state.peak_wavelength > 0 ? state.peak_wavelength : band.front();
    const int side = std::min(size.x, size.y) * 15 / 16 / 2 * 2;
    const Disc disc{side, (size - side) / 2, 3 * std::max(band.front(), peak),
                    std::min(band.back(), peak / 4) / 2};
    const gl::Buffer energy = evaluate_spectrum(sea, waves, frame, disc);
    const float highest =
        std::max(*std::max_element(energy.data(), energy.data() + energy.size()), 1e-30F);

    std::vector<double> decades;
    for (auto power = static_cast<int>(std::ceil(std::log10(disc.shortest)));
         power < std::log10(disc.longest); ++power) {
        decades.push_back(std::pow(10, power));
    }
    Image image = make_background(size);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float radius = glm::length(glm::vec2(x, y) + 0.5F - static_cast<float>(side) / 2);
            if (radius > disc.get_radius(disc.shortest)) continue;
            const auto get_ring_coverage = [&](double wavelength) {
                return std::max(1 - std::abs(radius - disc.get_radius(wavelength)), 0.0F);
            };
            glm::vec3 colour = map_to_colour(
                1 + std::log10(energy.data()[y * side + x] / highest + 1e-9F) / decades_shown);
            if (radius < disc.get_radius(band.front()) || radius > disc.get_radius(band.back())) {
                colour *= 0.45F;
            }
            for (const double ring : decades) {
                colour = glm::mix(colour, glm::vec3(1), 0.3F * get_ring_coverage(ring));
            }
            for (const double ring : band) {
                colour = glm::mix(colour, band_colour, get_ring_coverage(ring));
            }
            image.set_pixel(disc.corner.x + x, disc.corner.y + y, colour);
        }
    }
    const glm::ivec2 centre = size / 2;
    for (const double ring : decades) {
        draw_text(image, centre + glm::ivec2(2, disc.get_radius(ring) + 2),
                  fmt::format("{:g} m", ring));
    }
    draw_text(image, centre + glm::ivec2(side / 2 + 4, -4), "+U, east");
    draw_text(image, centre + glm::ivec2(-22, -side / 2 - line_height), "+V, north");
    draw_legend(image, sea, state, band);
    return image;
}

}  // namespace ocean
