#pragma once

#include <array>
#include <sstream>

#include "support/program.hpp"

namespace test {

using Position = std::array<double, 2>;

/// A row of `probe`.
struct ProbeRow {
    double frame, u, v, height;
    std::array<double, 3> normal, velocity;
};

inline std::vector<ProbeRow> run_probe(const Sandbox& sandbox, std::string arguments,
                                       const std::vector<Position>& positions) {
    for (const auto& [u, v] : positions) arguments += fmt::format(" --at={},{}", u, v);
    std::string text = sandbox.run_checked("probe " + arguments).out;
    std::ranges::replace(text, ',', ' ');
    std::istringstream lines(text.substr(text.find('\n')));
    std::vector<ProbeRow> rows;
    for (ProbeRow r{}; lines >> r.frame >> r.u >> r.v >> r.height >> r.normal[0] >> r.normal[1] >>
                       r.normal[2] >> r.velocity[0] >> r.velocity[1] >> r.velocity[2];) {
        rows.push_back(r);
    }
    return rows;
}

/// Between texel centres, at a place in tiles.
inline double sample_bilinear(const Plane& plane, double u, double v) {
    const double x = u * plane.size - 0.5;
    const double y = (1 - v) * plane.size - 0.5;
    const int i = static_cast<int>(std::floor(x));
    const int j = static_cast<int>(std::floor(y));
    return std::lerp(std::lerp(plane(i, j), plane(i + 1, j), x - i),
                     std::lerp(plane(i, j + 1), plane(i + 1, j + 1), x - i), y - j);
}

}  // namespace test
