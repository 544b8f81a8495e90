#include "foam/ranks.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace ocean {

// By a histogram whose bins are fixed, so that drivers whose values differ a little agree on the
// ranks. Patterns lie well within its range.
void rank_descending(std::span<float> values) {
    constexpr int bin_count = 8192;
    constexpr float range = 16;
    std::vector<double> above(bin_count + 1);
    for (float& value : values) {
        value = std::clamp((range - value) * (bin_count / (2 * range)), 0.0F, bin_count - 0.01F);
        ++above[static_cast<int>(value) + 1];
    }
    std::partial_sum(above.begin(), above.end(), above.begin());
    const double scale = 1 / above.back();
    for (float& value : values) {
        const int bin = static_cast<int>(value);
        value = static_cast<float>(scale *
                                   (above[bin] + (above[bin + 1] - above[bin]) * (value - bin)));
    }
}

}  // namespace ocean
