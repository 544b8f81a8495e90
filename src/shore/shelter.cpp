#include "shore/shelter.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "base/parallel.hpp"

namespace ocean {
namespace {

// The amplitude of three sizes of short waves, which the wind raises again behind land.
glm::vec3 compute_lee_gain(const Raster<float>& depth, glm::vec2 cell_position, double downwind,
                           float cell) {
    const glm::vec3 fetches(2500, 250, 40);
    constexpr int rays = 7;
    glm::vec3 gain(0);
    for (int ray = 0; ray < rays; ++ray) {
        const double angle = downwind + 0.9 * (ray / (rays - 1.0) - 0.5);
        const glm::vec2 upwind(-std::cos(angle), std::sin(angle));
        float cells = 0;
        glm::ivec2 i(cell_position);
        while (depth.contains(i.x, i.y) && depth.at(i.x, i.y) > 0)
            i = cell_position + 0.5F + ++cells * upwind;
        gain += depth.contains(i.x, i.y) ? glm::min(glm::sqrt(cells * cell / fetches), 1.0F)
                                         : glm::vec3(1);
    }
    return gain / static_cast<float>(rays);
}

}  // namespace

Raster<glm::vec3> compute_shelter(const ShoreDomain& domain, const Raster<float>& depth,
                                  const Raster<float>& horizontal_gain, double downwind,
                                  float unbroken_depth, int threads) {
    const int side = domain.resolution;
    const auto cell = static_cast<float>(domain.side / side);
    // The lee is smooth, so every other cell will do. A lake has the preset's sea everywhere.
    Raster<glm::vec3> lee(side / 2, side / 2, glm::vec3(1));
    Raster<char> is_wet(side / 2, side / 2);
    for_each_parallel(threads, domain.is_lake ? 0 : side / 2, [&](std::size_t row) {
        for (int x = 0, y = static_cast<int>(row); x < side / 2; ++x) {
            is_wet(x, y) = depth.at(2 * x, 2 * y) > 0 ? 1 : 0;
            lee(x, y) = compute_lee_gain(depth, {2 * x, 2 * y}, downwind, cell);
        }
    });
    lee.extrapolate(is_wet, 8);

    Raster<glm::vec3> shelter(side, side);
    shelter.for_each_cell([&](int x, int y, glm::vec3& value) {
        const glm::vec3 depth_gain(
            horizontal_gain.at(x, y),
            glm::smoothstep(-0.3F, std::min(1.5F, unbroken_depth), depth.at(x, y)),
            glm::smoothstep(-1.0F, 0.0F, depth.at(x, y)));
        value = static_cast<float>(domain.get_blend_weight(domain.get_cell_position(x, y, side))) *
                (1.0F - depth_gain * lee.sample_bilinear(x / 2.0, y / 2.0));
    });
    return shelter;
}

}  // namespace ocean
