// The built-in bed: a sandy bay between two headlands, with a bar and an island. It opens to -U.
#include <glm/common.hpp>

#include "shore/bed.hpp"

namespace ocean {
namespace {

// Sines of ever shorter waves, each bending the next.
double compute_terrain_noise(double u, double v) {
    double sum = 0;
    for (int octave = 0; octave < 9; ++octave) {
        const double along = u * std::cos(2.4 * octave) + v * std::sin(2.4 * octave);
        sum += std::pow(0.72, octave) *
               std::sin(along / 38 * std::pow(1.45, octave) + 1.3 * sum + octave);
    }
    return sum;
}

double compute_bay_height(double u, double v) {
    const double noise = compute_terrain_noise(u, v);
    const double inland = u - 330 + v * v / 650 + 7 * std::sin(v / 31);
    const double bar =
        0.9 * std::exp(-std::pow((inland + 105) / 22, 2)) * (0.7 + 0.5 * std::sin(v / 47 + 1));
    const double sand =
        inland < 0 ? bar - 14 * std::tanh(-inland / 470)
                   : 0.045 * inland + glm::smoothstep(35.0, 190.0, inland) * (17 + 3 * noise);
    const auto rock = [&](double across, double top) {
        const double inside = across + 9 * noise;
        return inside > 0 ? (top + 1.5 * noise) * std::tanh(inside / 45) : 0.16 * inside;
    };
    const auto headland = [&](double tip, double side) {
        return rock(
            70 + 0.1 * std::max(u - tip, 0.0) - std::hypot(std::min(u - tip, 0.0), v - side), 27);
    };
    return std::max({sand, headland(60, 420), headland(130, -410),
                     rock(42 - std::hypot(u + 130, 0.8 * (v - 130)), 15)});
}

}  // namespace

BedFile make_bay() {
    constexpr int side = 500;
    constexpr double cell = 2;
    BedFile bay{{side, side}, glm::dvec2(cell)};
    bay.values.for_each_cell([](int x, int y, float& height) {
        height = static_cast<float>(
            compute_bay_height(cell * (x + 0.5) - side, side - cell * (y + 0.5)));
    });
    return bay;
}

}  // namespace ocean
