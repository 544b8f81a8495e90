// With the program that has the plain layer of plain_layer.cpp.
#include "support/png.hpp"

namespace test {

namespace {

ProcessResult run_with_hump(const Sandbox& sandbox, const std::string& variables,
                            const std::string& arguments) {
    return sandbox.run_shell(
        fmt::format("{} \"$OCEAN_BAKE_BUILD/tests/ocean-bake-plain\" {}", variables, arguments));
}

const std::string open_sea = "phillips -r 32 --maps displacement,normal -o out ";

}  // namespace

TEST_CASE("a layer joins a finished bake, and is changed or removed only when told to") {
    const Sandbox sandbox;
    sandbox.run_checked(open_sea + "-f 1-3");
    const auto cascades = sandbox.read_directory("out");
    CHECK(contains(run_with_hump(sandbox, "HUMP=2", open_sea + "-f 1-3").out, "(6 files"));
    sandbox.run_checked("verify out");
    const Json layer = Json::parse(sandbox.read_file("out/ocean.json"))["layers"][0];
    CHECK(layer["sheets"][0]["windows"]["2"] == Json{20, 20, 100, 60});
    CHECK(contains(sandbox.read_file("out/shelter_hump.0002.exr"), "[20.0,20.0,100.0,60.0]"));
    CHECK(contains(sandbox.read_file("out/displacement_hump.0002.exr"),
                   layer["sequences"][0]["identity"]));

    const auto full_bake = sandbox.read_directory("out");
    for (const char* variables : {"HUMP=3", ""}) {
        const ProcessResult refused = run_with_hump(sandbox, variables, open_sea + "-f 1-3");
        CHECK((refused.status == 2 && contains(refused.err, "--overwrite --only hump")));
    }
    CHECK((sandbox.read_directory("out") == full_bake));
    CHECK(contains(run_with_hump(sandbox, "HUMP=3", open_sea + "--overwrite --only hump -f 1").err,
                   "frames 2-3"));
    CHECK(Json::parse(sandbox.run("verify out --json").out)["foreign"] == "2-3");
    CHECK(contains(run_with_hump(sandbox, "HUMP=3", open_sea + "--overwrite --only hump").out,
                   "(6 files"));
    sandbox.run_checked("verify out");
    sandbox.run_checked(open_sea + "--overwrite --only hump");
    for (const auto& [name, bytes] : cascades) CHECK((sandbox.read_file("out/" + name) == bytes));
    CHECK(contains(sandbox.run_expecting_error(2, open_sea + "--only ship9"),
                   "this bake has variation"));
}

TEST_CASE("what is solved first is stored, and every later chunk uses it") {
    const Sandbox sandbox;
    CHECK(run_with_hump(sandbox, "HUMP=2", open_sea + "--solve").status == 0);
    REQUIRE(sandbox.read_directory("out").size() == 1);
    const std::string solution = "out/" + sandbox.read_directory("out").begin()->first;
    run_with_hump(sandbox, "HUMP=2 DRIFT=1", open_sea + "-f 1");
    const auto top = [&] {
        const std::string row =
            run_with_hump(sandbox, "HUMP=2 DRIFT=5", "probe out/ocean.json --at 50,40").out;
        return std::stod(row.substr(row.find("\n1,50,40,") + 9));
    };
    CHECK(compute_relative_error(top(), 2) < 0.02);
    sandbox.run_shell("truncate -s -9 " + solution);
    CHECK(contains(sandbox.run("verify out").out, "solved.exr is truncated"));

    sandbox.run_checked("rogue-wave -r 16 --maps displacement -f 1 -o hero");
    CHECK(sandbox.run_shell("ls hero/ocean.heroes-*.solved.exr").status == 0);
}

TEST_CASE("the preview shows a layer") {
    const Sandbox sandbox;
    const std::string view =
        "preview phillips -r 128 --size 64x64 -f 1 --camera-at 50,40 --camera-pitch 90 "
        "--camera-height 300 -o ";
    run_with_hump(sandbox, "HUMP=9", view + "with.png");
    run_with_hump(sandbox, "", view + "without.png");
    const auto change = [&](int corner) {
        return (Png(sandbox.get_path("with.png")).crop_channel(corner, corner, 8, 2) -
                Png(sandbox.get_path("without.png")).crop_channel(corner, corner, 8, 2))
            .get_peak();
    };
    CHECK(change(28) > 5);
    CHECK(change(0) <= 1);
}

}  // namespace test
