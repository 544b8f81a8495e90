// The displacement of baked files against the direct sum, and against each common mistake.
#include "support/reference.hpp"

namespace test {

namespace {

double compute_rms_error(const Pixels& actual, const Pixels& exact) {
    Plane errors{1, {}};
    for (std::size_t c = 0; c < 3; ++c) {
        errors.values.push_back((actual[c] - exact[c]).get_peak() / exact[c].get_peak());
    }
    return errors.get_peak();
}

}  // namespace

TEST_CASE("the reference generator gives Philox's published answers") {
    CHECK(philox({0, 0, 0, 0}, 0) ==
          std::array<std::uint32_t, 4>{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
    CHECK(philox({~0U, ~0U, ~0U, ~0U}, ~0ULL) ==
          std::array<std::uint32_t, 4>{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
}

TEST_CASE(
    "the displacement is the direct sum at texel centres, at early, negative and very late "
    "frames") {
    Sandbox sandbox;
    for (const int resolution : {16, 32}) {
        const std::string directory = sandbox.bake(
            fmt::format(
                "tile.resolution={} tile.size=150 sea.wind_speed=8 sea.direction=25 sea.upwind=0.2 "
                "sea.damping_length=0.7 sea.choppiness=1.3 time.offset=2.5 time.speed=0.9 "
                "time.fps=24000/1001",
                resolution),
            "-f -5,7,5000000");
        for (const int frame : {-5, 7, 5'000'000}) {
            const double time = 2.5 + 0.9 * frame * 1001 / 24000;
            const double error =
                compute_rms_error(sandbox.read_frame(directory, frame),
                                  compute_direct_sum(make_phillips_density(8, 25, 0.2, 0.7), 150,
                                                     resolution, time, 1.3));
            MESSAGE(resolution, " at frame ", frame, ": ", error);
            CHECK(error < 1.2e-6);
        }
    }
}

TEST_CASE(
    "opposite waves have their own random numbers, and the Nyquist row and column are empty") {
    Sandbox sandbox;
    const BakedWaves waves(sandbox, "tile.resolution=64 sea.upwind=0.5", 512);
    for (const auto& [m, n] : {std::pair(5, 2), {-5, -2}, {9, -4}, {-9, 4}}) {
        const Complex exact =
            xi(m, n) *
            std::sqrt(compute_cell_variance(make_phillips_density(10, 0, 0.5), m, n, 512)) / 2.0;
        CHECK(std::abs(waves.h0(m, n) / exact - 1.0) < 1e-4);
    }
    const Modes modes(sandbox.bake_frame("tile.resolution=64")[2]);
    for (int i = -32; i < 32; ++i) CHECK(std::abs(modes(-32, i)) + std::abs(modes(i, -32)) < 1e-7);
}

TEST_CASE("waves travel with the wind, so the transform is not a forward one") {
    Sandbox sandbox;
    for (const auto& [key, across, down] : {std::tuple("sea.direction=0", 1, 0),
                                            {"sea.direction=90", 0, -1},
                                            {"sea.coming_from=90", -1, 0}}) {
        const std::string directory =
            sandbox.bake(fmt::format("tile.resolution=64 {}", key), "-f 0,24");
        const Plane before = sandbox.read_frame(directory, 0)[2];
        const Plane after = sandbox.read_frame(directory, 24)[2];
        double with = 0;
        double against = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            with += before(i % 64, i / 64) * after(i % 64 + across, i / 64 + down);
            against += before(i % 64, i / 64) * after(i % 64 - across, i / 64 - down);
        }
        CHECK(with > 2 * std::abs(against));
    }
}

TEST_CASE("points bunch at crests") {
    Sandbox sandbox;
    const Pixels sea = sandbox.bake_frame("tile.resolution=64");
    CHECK(compute_correlation(differentiate(sea[0], 0, 512), sea[2]) < -0.7);
}

TEST_CASE("choppiness scales horizontal motion alone") {
    Sandbox sandbox;
    const Pixels one = sandbox.bake_frame("tile.resolution=64");
    const Pixels two = sandbox.bake_frame("tile.resolution=64 sea.choppiness=2");
    CHECK(two[2] == one[2]);
    CHECK(compute_rms_error(two, {2 * one[0], 2 * one[1], one[2]}) < 1e-6);
}

TEST_CASE("the height is 0.18 V^2 / g whatever the tile's size") {
    Sandbox sandbox;
    for (const double size : {700, 1500}) {
        CHECK(compute_relative_error(
                  BakedWaves(sandbox, "tile.resolution=256", size).get_significant_height(),
                  0.18 * 100 / g) < 0.04);
    }
}

TEST_CASE("the seam is as smooth as the inside, and no row or column is repeated") {
    Sandbox sandbox;
    for (const Plane& plane : sandbox.bake_frame("tile.resolution=256 tile.size=1000")) {
        const auto step = [&](int line) {
            double sum = 0;
            for (int i = 0; i < 256; ++i) {
                sum += std::hypot(plane(line, i) - plane(line - 1, i),
                                  plane(i, line) - plane(i, line - 1));
            }
            return sum;
        };
        CHECK(compute_relative_error(step(0), (step(60) + step(130) + step(200)) / 3) < 0.25);
    }
}

TEST_CASE("each axis convention and unit is the same sea") {
    Sandbox sandbox;
    for (const char* map : {"displacement", "velocity", "normal", "spray"}) {
        const std::string keys = "tile.resolution=64 foam.coverage=0.2 ";
        const Pixels z = sandbox.bake_frame(keys, 1, map);
        CHECK(sandbox.bake_frame(keys + "output.axes=y-up", 1, map) ==
              Pixels{z[0], z[2], -1 * z[1]});
        CHECK(sandbox.bake_frame(keys + "output.axes=y-up-left", 1, map) ==
              Pixels{z[0], z[2], z[1]});
        CHECK(sandbox.bake_frame(keys + "output.axes=z-up-left", 1, map) ==
              Pixels{z[0], -1 * z[1], z[2]});
        const double factor = map[0] == 'd' || map[0] == 'v' ? 100 : 1;
        CHECK((sandbox.bake_frame(keys + "output.units=cm", 1, map)[0] - factor * z[0]).get_peak() <
              1e-4);
    }
}

TEST_CASE(
    "waves four texels long or more are the same at every resolution, also under an asked height") {
    Sandbox sandbox;
    const std::string keys = " sea.spectrum=jonswap sea.height=2 swell.1.height=1 seed=-77";
    const Modes coarse(sandbox.bake_frame("tile.resolution=64" + keys, 9)[2]);
    const Modes fine(sandbox.bake_frame("tile.resolution=256" + keys, 9)[2]);
    for (int m = -16; m <= 16; ++m) {
        for (int n = 0; m * m + n * n <= 16 * 16; ++n) {
            CHECK(std::abs(coarse(m, n) - fine(m, n)) < 1e-6);
        }
    }
}

TEST_CASE(
    "a loop repeats every map exactly, with frequencies rounded to the nearest non-zero multiple") {
    Sandbox sandbox;
    const std::string directory = sandbox.bake(
        "tile.resolution=64 tile.size=2000 time.loop_frames=120 time.offset=0.37 foam.coverage=0.1",
        "-f -113,7,8,127,1200007 --maps displacement,normal,velocity,jacobian,foam,spray,height");
    for (const char* map :
         {"displacement", "normal", "velocity", "jacobian", "foam", "spray", "height"}) {
        for (const int frame : {-113, 127, 1'200'007}) {
            CHECK(sandbox.read_frame(directory, frame, map) ==
                  sandbox.read_frame(directory, 7, map));
        }
        CHECK(sandbox.read_frame(directory, 8, map) != sandbox.read_frame(directory, 7, map));
    }
    const std::string longer =
        sandbox.bake("tile.resolution=64 time.loop_frames=240 sea.wind_speed=30", "-f 0,1");
    const Modes first(sandbox.read_frame(longer, 0)[2]);
    const Modes second(sandbox.read_frame(longer, 1)[2]);
    for (const int m : {2, 5, 9, 15}) {
        const double cycles =
            std::max(std::round(std::sqrt(g * 2 * pi * m / 512) * 10 / (2 * pi)), 1.0);
        CHECK(compute_relative_error(-std::arg(second(m, 0) / first(m, 0)), 2 * pi * cycles / 240) <
              1e-4);
    }
}

TEST_CASE("a frame does not depend on its company, the other maps or the threads") {
    Sandbox sandbox;
    const std::string keys = "tile.resolution=64 tile.size=[512,171] sea.wind_speed=15";
    const auto all = sandbox.read_directory(sandbox.bake(
        keys,
        "-f 1-9 --maps displacement,normal,velocity,jacobian,foam,whitecaps,spray,height "
        "--threads 5"));
    for (const char* map : {"displacement", "normal", "velocity", "jacobian", "foam", "whitecaps",
                            "spray", "height"}) {
        auto alone = sandbox.read_directory(
            sandbox.bake(keys, fmt::format("-f 8 --maps {} --threads 1", map)));
        alone.erase("ocean.json");
        // Two cascades, or one and the lace; spray has no lace.
        CHECK(alone.size() == (contains(map, "spray") ? 1 : 2));
        for (const auto& file : alone) {
            CHECK_MESSAGE((all.at(file.first) == file.second), file.first);
        }
    }
}

TEST_CASE("no wind is a flat sea in every map") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.resolution=16 sea.wind_speed=0",
                     "-f 1 --maps displacement,normal,velocity,jacobian,foam,spray,height");
    for (const char* map : {"displacement", "velocity", "foam", "spray", "height"}) {
        for (const Plane& plane : sandbox.read_frame(directory, 1, map))
            CHECK(plane.get_peak() == 0);
    }
    CHECK(compute_relative_error(sandbox.read_frame(directory, 1, "normal")[2].get_mean(), 1) <
          1e-6);
    CHECK(sandbox.read_frame(directory, 1, "jacobian")[0].get_mean() == 1);
}

}  // namespace test
