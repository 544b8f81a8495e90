#include "support/png.hpp"
#include "support/probe.hpp"
#include "support/reference.hpp"

namespace test {

namespace {

// The highest autocorrelation of a picture at a shift of over `least` pixels that leaves a third
// of it in common. Sky and sun shade it smoothly, which is no repeat, so that is taken out.
double find_max_autocorrelation(const Plane& image, int least) {
    const int size = image.size;
    const int padded = 2 * size;
    const auto transform = [&](std::vector<Complex>& values, int sign) {
        for (int pass = 0; pass < 2; ++pass) {
            std::vector<Complex> turned(values.size());
            for (int row = 0; row < padded; ++row) {
                std::vector<Complex> line(values.begin() + row * padded,
                                          values.begin() + (row + 1) * padded);
                fft(line, sign);
                for (int column = 0; column < padded; ++column)
                    turned[column * padded + row] = line[column];
            }
            values = turned;
        }
    };
    std::vector<Complex> values(1UL * padded * padded);
    constexpr int reach = 24;
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            double around = 0;
            for (int i = 0; i < 49; ++i) {
                around += image(std::clamp(x + (i % 7 - 3) * reach / 3, 0, size - 1),
                                std::clamp(y + (i / 7 - 3) * reach / 3, 0, size - 1));
            }
            values[y * padded + x] = image(x, y) - around / 49;
        }
    }
    transform(values, -1);
    for (Complex& value : values) value = std::norm(value);
    transform(values, 1);
    double highest = 0;
    for (int y = 0; y < size; ++y) {
        for (int x = -size; x < size; ++x) {
            const double common = (1 - 1.0 * y / size) * (1 - 1.0 * std::abs(x) / size);
            if (common < 1.0 / 3 || std::hypot(x, y) < least) continue;
            highest = std::max(highest, values[y * padded + (x + padded) % padded].real() /
                                            values[0].real() / common);
        }
    }
    return highest;
}

}  // namespace

TEST_CASE("from above, the built-in seas do not repeat" * many_bakes) {
    const Sandbox sandbox;
    // In the half of the picture that is away from the sun, whose glitter would hide a repeat.
    const auto repeat = [&](const std::string& sea, int height) {
        sandbox.run_checked(
            fmt::format("preview {} --size 512x256 --camera-pitch 90 --camera-heading 0 "
                        "--camera-fov 70 --camera-height {} -o a.png",
                        sea, height));
        const double highest =
            find_max_autocorrelation(Png(sandbox.get_path("a.png")).crop_channel(0, 0, 256, 1), 20);
        MESSAGE(sea, " from ", height, " m: ", highest);
        return highest;
    };
    CHECK(repeat("breeze", 571) < 0.25);
    CHECK(repeat("trade-wind", 1371) < 0.25);
    CHECK(repeat("film-ocean", 600) < 0.25);
    CHECK(repeat("film-ocean", 2285) < 0.25);
    // Those heights show four tiles, so that a repeat would fall on whole pixels, as this one does.
    CHECK(repeat("breeze --set tile.variation=0", 571) > 0.6);
}

TEST_CASE(
    "variation changes no frame, bends nothing near the origin, and is part of a whole bake") {
    const Sandbox sandbox;
    const std::string sea = "phillips -r 16 -f 1 -o out";
    sandbox.run_checked(sea);
    const std::string frame = sandbox.read_file("out/displacement.0001.exr");
    const auto change_to = [&](const std::string& strength) {
        const auto before = sandbox.read_directory("out");
        const std::string changed = sea + " --set tile.variation=" + strength;
        CHECK(contains(sandbox.run_expecting_error(2, changed), "--overwrite --only variation"));
        CHECK(contains(
            sandbox.run_expecting_error(2, changed + " --overwrite --only variation --set seed=2"),
            "leave --only out"));
        CHECK((sandbox.read_directory("out") == before));
        sandbox.run_checked(changed + " --overwrite --only variation");
    };
    change_to("1");
    const Pixels full_bake = read_exr(sandbox.get_path("out/ocean.variation.exr"));
    for (const double u : {-0.25, 0.0, 0.25}) {
        for (const int channel : {0, 1})
            CHECK(sample_bilinear(full_bake[channel], u / 8, (std::abs(u) - 0.25) / 8) == 0);
    }
    CHECK(full_bake[0].get_rms() > 0.02);
    CHECK(compute_relative_error(full_bake[2].get_mean(), 1) < 0.03);

    change_to("0.5");
    CHECK(
        (read_exr(sandbox.get_path("out/ocean.variation.exr"))[0] - 0.5 * full_bake[0]).get_peak() <
        1e-6);
    sandbox.run_checked("verify out");
    fs::remove(sandbox.get_path("out/ocean.variation.exr"));
    CHECK(contains(sandbox.run("verify out").out, "ocean.variation.exr is missing"));
    sandbox.run_checked(sea + " --set tile.variation=0.5");
    sandbox.run_checked("verify out");
    sandbox.write_file("out/ocean.variation.exr", "an artist's own");
    CHECK(contains(sandbox.run_expecting_error(2, sea + " --set tile.variation=0.5"),
                   "not this bake's static texture"));
    sandbox.run_checked(sea + " --set tile.variation=0.5 --overwrite");
    change_to("0");
    CHECK(Json::parse(sandbox.read_file("out/ocean.json"))["stills"].empty());
    CHECK((sandbox.read_file("out/displacement.0001.exr") == frame));
}

TEST_CASE("each cascade has its own resolution and hand-over, and wasted texels are named") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.size=[400,53] tile.resolution=[256,64] tile.handover=20");
    const Plane large = sandbox.read_frame(directory, 1, "displacement_c0")[2];
    CHECK(large.size == 256);
    CHECK(sandbox.read_frame(directory, 1, "displacement_c1")[2].size == 64);
    CHECK(std::abs(Modes(large)(15, 0)) > 1e4 * std::abs(Modes(large)(26, 0)));
    CHECK(compute_relative_error(
              sandbox.get_info("tile.size=[400,53] tile.handover=20")["sea_state"]["energy_held"],
              1) < 0.01);

    const Json advice = sandbox.get_info("tile.size=[1200,97,8.3]")["advice"];
    REQUIRE(advice.size() == 3);
    CHECK(contains(advice[2], "Set tile.resolution to [512, 512, 1024]"));
    const Json adjusted =
        sandbox.get_info("tile.size=[1200,97,8.3] tile.resolution=[512,512,1024]");
    CHECK(adjusted["advice"].empty());
    CHECK(adjusted["warnings"].empty());
    CHECK(contains(sandbox.run_expecting_error(2, "info phillips -r 64,32"), "one for each"));
    CHECK(contains(sandbox.run_expecting_error(2, "info gale --set tile.handover=[30,1]"),
                   "Lower it"));
    sandbox.run_checked("info film-ocean --set tile.size=900");
}

}  // namespace test
