#include "support/reference.hpp"

namespace test {

namespace {

const std::string steep =
    "tile.size=1200 sea.spectrum=jonswap sea.height=7 sea.period=10 sea.order=2 ";

// Sharma and Dean 1981, in deep water: 3 sum over pairs of var1 var2 (K+ + K-), over sigma^3.
double compute_sharma_dean_skewness(const BakedWaves& waves, double size) {
    struct Wave {
        double x, y, k, variance;
    };
    std::vector<Wave> list;
    double variance = 0;
    for (int m = -64; m < 64; m += 2) {
        for (int n = -64; n < 64; n += 2) {
            double cell = 0;
            for (int i = 0; i < 4; ++i)
                cell += m + i % 2 == 0 && n + i / 2 == 0
                            ? 0
                            : 2 * std::norm(waves.h0(m + i % 2, n + i / 2));
            const double x = 2 * pi * (m + 0.5) / size;
            const double y = 2 * pi * (n + 0.5) / size;
            variance += cell;
            if (cell > 1e-6) list.push_back({x, y, std::hypot(x, y), cell});
        }
    }
    double third = 0;
    for (const Wave& a : list) {
        for (const Wave& b : list) {
            const double dot = a.x * b.x + a.y * b.y;
            for (const double sign : {1.0, -1.0}) {
                const double root = std::sqrt(a.k) + sign * std::sqrt(b.k);
                const double k = std::hypot(a.x + sign * b.x, a.y + sign * b.y);
                const double bound =
                    k < 1e-9 ? 0 : 2 * root * root * (dot - sign * a.k * b.k) / (root * root - k);
                third += 1.5 * a.variance * b.variance *
                         ((bound - (dot - sign * a.k * b.k)) / std::sqrt(a.k * b.k) + a.k + b.k);
            }
        }
    }
    return third / std::pow(variance, 1.5);
}

}  // namespace

TEST_CASE("order 2 has a mean level of 0, Sharma and Dean's skewness, and Forristall's crests" *
          many_bakes) {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake(steep + "tile.resolution=256", "-f 0-23700x300 --maps height");
    double mean = 0;
    double second = 0;
    double third = 0;
    for (int frame = 0; frame <= 23700; frame += 300) {
        const Plane height = sandbox.read_frame(directory, frame, "height")[0];
        CHECK(std::abs(height.get_mean()) < 0.005 * 7);
        for (const double value : height.values) {
            mean += value / 80 / 65536;
            second += value * value / 80 / 65536;
            third += value * value * value / 80 / 65536;
        }
    }
    const BakedWaves waves(sandbox, steep + "sea.order=1 tile.resolution=256", 1200);
    const double skewness = (third - 3 * mean * second) / std::pow(second, 1.5);
    const double theory = compute_sharma_dean_skewness(waves, 1200);
    MESSAGE("mean ", mean, " m; skewness ", skewness, " against ", theory);
    CHECK(compute_relative_error(skewness, theory) < 0.06);

    // The highest point of each wave that passes a fixed place, in ten minutes.
    const std::string series =
        sandbox.bake(steep + "tile.resolution=128 time.fps=2", "-f 1-1200 --maps height");
    std::vector<double> crests;
    std::vector<double> highest(1024);
    for (int frame = 1; frame <= 1200; ++frame) {
        const Plane height = sandbox.read_frame(series, frame, "height")[0];
        for (int i = 0; i < 1024; ++i) {
            const double value = height(i % 32 * 4, i / 32 * 4);
            if (value < 0 && highest[i] > 0) crests.push_back(highest[i]);
            highest[i] = value < 0 ? 0 : std::max(highest[i], value);
        }
    }
    std::ranges::sort(crests, std::greater());
    const double period =
        2 * pi * waves.sum_variance() /
        waves.sum_variance([](double x, double y) { return std::sqrt(g * std::hypot(x, y)); });
    const double steepness = 2 * pi * 7 / (g * period * period);
    const double forristall =
        7 * (0.3536 + 0.2568 * steepness) * std::pow(std::log(1000), 1 / (2 - 1.7912 * steepness));
    MESSAGE("one crest in a thousand: ", crests[crests.size() / 1000], " m against ", forristall);
    CHECK(compute_relative_error(crests[crests.size() / 1000], forristall) < 0.07);
}

TEST_CASE(
    "at order 2, normals and velocities match the displacement, and finer maps keep coarser ones") {
    Sandbox sandbox;
    const std::string keys =
        steep + "tile.size=700 sea.min_wavelength=12 tile.resolution=512 time.fps=240";
    const std::string directory = sandbox.bake(keys, "-f 9-11 --maps displacement,normal,velocity");
    const Pixels displacement = sandbox.read_frame(directory, 10);
    const Plane rate =
        120 * (sandbox.read_frame(directory, 11)[2] - sandbox.read_frame(directory, 9)[2]);
    CHECK((sandbox.read_frame(directory, 10, "velocity")[2] - rate).get_rms() <
          1e-3 * rate.get_rms());

    const Pixels normal = sandbox.read_frame(directory, 10, "normal");
    for (const int axis : {0, 1}) {
        Plane across{512, std::vector<double>(512UL * 512)};
        for (const int channel : {0, 1, 2}) {
            const Plane tangent = differentiate(displacement[channel], axis, 700);
            for (std::size_t i = 0; i < across.values.size(); ++i) {
                across.values[i] +=
                    normal[channel].values[i] * (tangent.values[i] + (channel == axis ? 1 : 0));
            }
        }
        CHECK(across.get_peak() < 1e-4);
    }

    const Pixels linear = sandbox.bake_frame(keys + " sea.order=1", 10);
    CHECK((linear[0] - displacement[0]).get_peak() < 1e-5);
    const Modes fine(displacement[2] - linear[2]);
    const Modes coarse(sandbox.bake_frame(keys + " tile.resolution=64", 10)[2] -
                       sandbox.bake_frame(keys + " tile.resolution=64 sea.order=1", 10)[2]);
    CHECK(std::abs(fine(9, 2) - coarse(9, 2)) < 1e-3 * std::abs(fine(9, 2)));
}

TEST_CASE("the mean level is 0 at any choppiness, and with cascades") {
    Sandbox sandbox;
    for (const char* choppiness : {"0", "1.3"}) {
        const std::string directory = sandbox.bake(
            steep + "tile.size=[900,113] tile.resolution=256 sea.choppiness=" + choppiness,
            "-f 1 --maps height");
        CHECK(std::abs(sandbox.read_frame(directory, 1, "height_c0")[0].get_mean() +
                       sandbox.read_frame(directory, 1, "height_c1")[0].get_mean()) < 0.005 * 7);
    }
}

}  // namespace test
