// Each map against what the displacement implies.
#include "support/reference.hpp"

namespace test {

namespace {

double sample_wrapped(const Plane& plane, double column, double row) {
    const int i = static_cast<int>(std::floor(column));
    const int j = static_cast<int>(std::floor(row));
    return std::lerp(std::lerp(plane(i, j), plane(i + 1, j), column - i),
                     std::lerp(plane(i, j + 1), plane(i + 1, j + 1), column - i), row - j);
}

}  // namespace

TEST_CASE("normals, the Jacobian and spray follow from the displacement's derivatives") {
    Sandbox sandbox;
    for (const std::string water : {"", "sea.depth=6"}) {
        const std::string directory = sandbox.bake(
            "tile.resolution=256 tile.size=250 sea.choppiness=1.2 sea.direction=130 "
            "foam.coverage=0.1 " +
                water,
            "-f 1 --maps displacement,normal,jacobian,spray");
        const Pixels displacement = sandbox.read_frame(directory);
        const Pixels normal = sandbox.read_frame(directory, 1, "normal");
        const Pixels spray = sandbox.read_frame(directory, 1, "spray");
        const Plane jacobian = sandbox.read_frame(directory, 1, "jacobian")[0];
        std::array<Pixels, 2> tangents;
        for (const Plane& plane : displacement) {
            for (const int axis : {0, 1})
                tangents.at(axis).push_back(differentiate(plane, axis, 250));
        }
        Plane errors{1, {}};
        Plane strength{256, {}};
        for (std::size_t i = 0; i < jacobian.values.size(); ++i) {
            const std::array u{1 + tangents[0][0].values[i], tangents[0][1].values[i],
                               tangents[0][2].values[i]};
            const std::array v{tangents[1][0].values[i], 1 + tangents[1][1].values[i],
                               tangents[1][2].values[i]};
            const std::array cross{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                                   u[0] * v[1] - u[1] * v[0]};
            for (std::size_t c = 0; c < 3; ++c) {
                errors.values.push_back(normal[c].values[i] -
                                        cross.at(c) / std::hypot(cross[0], cross[1], cross[2]));
            }
            errors.values.push_back(jacobian.values[i] - cross[2]);

            // Spray is the eigenvector of the smaller eigenvalue, and never points upwind.
            const Complex s(spray[0].values[i], spray[1].values[i]);
            const double smaller = (u[0] + v[1]) / 2 - std::hypot((u[0] - v[1]) / 2, u[1]);
            errors.values.push_back(std::abs(Complex(u[0], u[1]) * s.real() +
                                             Complex(v[0], v[1]) * s.imag() - smaller * s));
            errors.values.push_back(std::min((s * std::polar(1.0, -130 * pi / 180)).real(), 0.0));
            strength.values.push_back(std::abs(s));
        }
        MESSAGE("largest error: ", errors.get_peak());
        CHECK(errors.get_peak() < 8e-6);
        CHECK(compute_relative_error(strength.get_peak(), 1) < 1e-5);
        CHECK(compute_correlation(strength, jacobian) < -0.25);
        CHECK(spray[2].get_peak() == 0);
    }
}

TEST_CASE("velocity is the displacement's rate of change per second of playback, also in a loop") {
    Sandbox sandbox;
    for (const std::string timing : {"time.speed=1.7", "time.speed=0.6 time.loop_frames=900"}) {
        const std::string directory =
            sandbox.bake("tile.resolution=64 tile.size=[400,130] time.fps=120 " + timing,
                         "-f 4-6 --maps displacement,velocity");
        for (const std::string cascade : {"_c0", "_c1"}) {
            const Pixels velocity = sandbox.read_frame(directory, 5, "velocity" + cascade);
            const Pixels before = sandbox.read_frame(directory, 4, "displacement" + cascade);
            const Pixels after = sandbox.read_frame(directory, 6, "displacement" + cascade);
            for (std::size_t c = 0; c < 3; ++c) {
                CHECK((velocity[c] - 60 * (after[c] - before[c])).get_peak() <
                      0.001 * velocity[c].get_peak());
            }
        }
    }
}

TEST_CASE("height, read at a displaced point, is that point's height") {
    Sandbox sandbox;
    const std::string directory = sandbox.bake(
        "tile.resolution=256 tile.size=250 sea.min_wavelength=25 sea.choppiness=2 sea.direction=50",
        "-f 1 --maps displacement,height");
    const Pixels displacement = sandbox.read_frame(directory);
    const Plane height = sandbox.read_frame(directory, 1, "height")[0];
    Plane found{256, {}};
    for (int row = 0; row < 256; ++row) {
        for (int column = 0; column < 256; ++column) {
            found.values.push_back(sample_wrapped(height,
                                                  column + displacement[0](column, row) * 256 / 250,
                                                  row - displacement[1](column, row) * 256 / 250));
        }
    }
    MESSAGE("error: ", (found - displacement[2]).get_peak() / displacement[2].get_peak());
    CHECK((found - displacement[2]).get_peak() < 0.01 * displacement[2].get_peak());
    CHECK((height - displacement[2]).get_peak() > 0.05 * displacement[2].get_peak());
}

TEST_CASE("where the surface folds, height is the highest sheet and has no holes") {
    Sandbox sandbox;
    const std::string directory = sandbox.bake(
        "tile.resolution=256 tile.size=250 sea.min_wavelength=20 sea.wind_speed=14 "
        "sea.choppiness=10",
        "-f 1 --maps displacement,height,jacobian");
    REQUIRE(std::ranges::min(sandbox.read_frame(directory, 1, "jacobian")[0].values) < -0.3);
    const Pixels displacement = sandbox.read_frame(directory);
    const Plane height = sandbox.read_frame(directory, 1, "height")[0];
    std::vector<double> top(height.values.size(), -1e9);
    int hidden = 0;
    const auto corner = [&](int x, int y) {
        return std::pair(
            Complex(x, y) + Complex(displacement[0](x, y), -displacement[1](x, y)) * (256.0 / 250),
            displacement[2](x, y));
    };
    const auto cross = [](Complex a, Complex b) { return (std::conj(a) * b).imag(); };
    for (int triangle = 0; triangle < 2 * 256 * 256; ++triangle) {
        const int x = triangle / 2 % 256;
        const int y = triangle / 2 / 256;
        const auto [a, ha] = corner(x + triangle % 2, y + triangle % 2);
        const auto [b, hb] = corner(x + 1, y);
        const auto [c, hc] = corner(x, y + 1);
        for (int near = 0; near < 81; ++near) {
            const int px = static_cast<int>(std::lround(a.real())) + near % 9 - 4;
            const int py = static_cast<int>(std::lround(a.imag())) + near / 9 - 4;
            const double s = cross(Complex(px, py) - a, c - a) / cross(b - a, c - a);
            const double t = cross(b - a, Complex(px, py) - a) / cross(b - a, c - a);
            if (s < 0 || t < 0 || s + t > 1) continue;
            double& highest = top[(py & 255) * 256 + (px & 255)];
            hidden += highest > -1e9 ? 1 : 0;
            highest = std::max(highest, ha + s * (hb - ha) + t * (hc - ha));
        }
    }
    CHECK(hidden > 1000);
    CHECK((height - Plane{256, top}).get_peak() < 1e-3);
}

}  // namespace test
