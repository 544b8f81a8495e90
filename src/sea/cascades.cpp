#include "sea/cascades.hpp"

#include <algorithm>
#include <bit>

namespace ocean {

std::vector<Cascade> make_cascades(const Settings& settings) {
    std::vector<Cascade> cascades;
    for (const double size : settings.sizes) {
        const std::size_t index = cascades.size();
        Band band;
        if (index > 0) {
            band.low = cascades.back().band.high =
                two_pi / (settings.handovers ? settings.handovers->at(index - 1) : size / 4);
        }
        cascades.push_back({static_cast<int>(index), size,
                            settings.resolutions.at(settings.resolutions.size() > 1 ? index : 0),
                            band});
    }
    return cascades;
}

int round_up_resolution(double requested, int minimum, int maximum) {
    return static_cast<int>(std::bit_ceil(
        static_cast<unsigned>(std::ceil(std::clamp<double>(requested, minimum, maximum)))));
}

}  // namespace ocean
