#include "validation/regular_waves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "settings/assignments.hpp"

namespace ocean {
namespace {

// The value of tile.size with the first tile grown until it holds every regular wave as asked.
std::optional<Json> find_fitting_sizes(const Sea& sea) {
    Cascade tile = sea.cascades.front();
    const auto fits = [&](const GridWave& wave) {
        return GridWave(wave.requested, sea.water, tile).matches_request();
    };
    while (tile.size <= max_tile_size && !std::ranges::all_of(sea.regular_waves, fits))
        tile.size = std::ceil(tile.size * 1.002);
    if (tile.size > max_tile_size) return std::nullopt;
    if (sea.cascades.size() == 1) return tile.size;
    Json sizes;
    for (const Cascade& cascade : sea.cascades)
        sizes.push_back(cascade.index == 0 ? tile.size : cascade.size);
    return sizes;
}

}  // namespace

std::vector<std::string> validate_regular_waves(const Sea& sea) {
    const Cascade& tile = sea.cascades.front();
    const std::optional<Json> sizes = find_fitting_sizes(sea);
    std::vector<std::string> warnings;
    int number = 0;
    for (const GridWave& wave : sea.regular_waves) {
        ++number;
        if (!wave.matches_request()) {
            const std::string advice =
                sizes ? fmt::format("A tile.size of {} fits it.", format_value(*sizes))
                      : fmt::format(
                            "No tile.size up to {0} m fits all regular waves. Set wave.{1}.period "
                            "to {2:.4g} and wave.{1}.direction to {3:.1f}.",
                            max_tile_size, number,
                            std::clamp(wave.period, min_wave_period, max_wave_period),
                            wave.direction);
            warnings.push_back(
                fmt::format("wave {} becomes one of {:.3g} s towards {:.1f} degrees, the nearest "
                            "that the {} m tile holds. {}",
                            number, wave.period, wave.direction, tile.size, advice));
        }
        if (wave.compute_fade(tile) < 0.99) {
            warnings.push_back(
                fmt::format("wave {} is too short for the largest tile's texels, and fades. Raise "
                            "tile.resolution, or lower tile.size.",
                            number));
        }
    }
    return warnings;
}

}  // namespace ocean
