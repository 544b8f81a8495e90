#include "support/png.hpp"

namespace test {

namespace {

const std::string small_loop =
    "game-loop -r 32 --set time.loop_frames=30 --set tile.size=[100,23] -q ";

}  // namespace

TEST_CASE("atlases hold the loop's frames, with gutters that wrap") {
    const Sandbox sandbox;
    sandbox.run_checked(small_loop + "-o bake -f 101-130");
    for (const std::string format : {"png", "exr"}) {
        sandbox.run_checked(fmt::format("pack bake -o {0} --frames 7 --format {0}", format));
        const Json index = Json::parse(sandbox.read_file(format + "/pack.json"));
        CHECK(index["loop_seconds"] == 1);
        CHECK(index["axes"] == "y-up-left");
        const int columns = index["columns"];
        const int gutter = index["gutter"];
        for (const Json& entry : index["atlases"]) {
            const fs::path file = sandbox.get_path(format) / entry["file"].get<std::string>();
            const int channel = entry["channels"] == "Y" ? 0 : 1;
            const Plane atlas =
                format == "png" ? (1.0 / 255) * Png(file).crop_channel(0, 0, entry["side"], channel)
                                : read_exr(file)[channel];
            const double low = entry["low"][channel];
            const double high = entry["high"][channel];
            // The fifth of seven lies a seventh of the way from the loop's 18th frame to its 19th.
            const Plane before = sandbox.read_frame("bake", 118, entry["name"])[channel];
            const Plane expected =
                before -
                (1.0 / 7) * (before - sandbox.read_frame("bake", 119, entry["name"])[channel]);
            const int cell = 32 + 2 * gutter;
            double worst = 0;
            for (int i = 0; i < cell * cell; ++i) {
                const double value =
                    atlas(4 % columns * cell + i % cell, 4 / columns * cell + i / cell);
                worst = std::max(worst, std::abs(std::lerp(low, high, value) -
                                                 expected(i % cell - gutter, i / cell - gutter)));
            }
            CHECK(worst <=
                  (format == "png" ? 0.501 * (high - low) / 255 : 1e-3 * expected.get_peak()));
        }
        CHECK(index["stills"].size() == 2);
    }
    sandbox.run_checked("pack bake -o coarse --frames 1 -r 16 --format exr");
    const Plane fine = sandbox.read_frame("bake", 101, "displacement_c0")[1];
    CHECK(std::abs(read_exr(sandbox.get_path("coarse/displacement_c0.exr"))[1](4, 4) -
                   (fine(0, 0) + fine(1, 0) + fine(0, 1) + fine(1, 1)) / 4) < 1e-3);
}

TEST_CASE(
    "a bake that is not whole or does not loop is refused with the cure, and nothing is lost") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o open -f 1-3");
    CHECK(contains(sandbox.run_expecting_error(2, "pack open -o pack"), "--set time.loop_frames="));
    sandbox.run_checked(small_loop + "--maps displacement -o bake -f 1-20");
    CHECK(contains(sandbox.run_expecting_error(1, "pack bake -o pack"), "again with: -f 21-30"));
    CHECK(!fs::exists(sandbox.get_path("pack")));

    sandbox.run_checked(small_loop + "--maps displacement -o bake");
    CHECK(contains(sandbox.run_expecting_error(2, "pack bake -o pack --frames 31"),
                   "the loop has 30"));
    sandbox.write_file("art/displacement_c0.png", "a painting");
    CHECK(contains(sandbox.run_expecting_error(2, "pack bake -o art"), "not part of a pack"));
    CHECK(sandbox.read_directory("art").size() == 1);
    sandbox.run_checked("pack bake -o pack");
    sandbox.run_checked("pack bake -o pack --format exr");
    CHECK(!fs::exists(sandbox.get_path("pack/displacement_c0.png")));
    sandbox.run_checked("pack bake/ocean.json -o pack --frames 4");
    CHECK(Json::parse(sandbox.read_file("pack/pack.json"))["frames"] == 4);
}

TEST_CASE("a long loop keeps its frames, too few get a warning, and a failed pack keeps the last") {
    const Sandbox sandbox;
    sandbox.run_checked(
        "game-loop -r 16 -o bake --maps displacement --set time.loop_frames=700 --set "
        "time.speed=4");
    sandbox.run_checked("pack bake -o pack");
    const Json index = Json::parse(sandbox.read_file("pack/pack.json"));
    CHECK(index["frames"] >= 22 * (700 * 4 / 30.0) / 3.95);
    const auto before = sandbox.read_directory("pack");
    const ProcessResult failed = sandbox.run_shell(
        "ulimit -f 200; \"$OCEAN_BAKE\" pack bake -o pack --frames 100 --format exr");
    CHECK((failed.status == 4 && contains(failed.err, "frames to a peak period")));
    CHECK((sandbox.read_directory("pack") == before));
}

}  // namespace test
