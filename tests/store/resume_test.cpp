#include "support/program.hpp"

namespace test {

TEST_CASE(
    "running again bakes only what is missing or cut short, and a finished bake needs no device") {
    const Sandbox sandbox;
    const std::string command = "phillips -r 64 -o out -f 1-8";
    sandbox.run_checked(command);
    const auto complete = sandbox.read_directory("out");
    CHECK(complete.size() == 9);
    sandbox.run_shell(
        "cd out; rm displacement.0002.exr; truncate -s -1 displacement.0003.exr; truncate -s 300 "
        "displacement.0004.exr; : > displacement.0005.exr");
    CHECK(contains(sandbox.run_checked(command).out, "Baked 4 frames"));
    CHECK((sandbox.read_directory("out") == complete));

    const ProcessResult finished =
        sandbox.run_shell("__EGL_VENDOR_LIBRARY_FILENAMES=none.json \"$OCEAN_BAKE\" " + command);
    CHECK(finished.status == 0);
    CHECK(contains(finished.out, "Nothing to bake"));
    fs::remove(sandbox.get_path("out/ocean.json"));
    sandbox.run_checked(command);
    CHECK((sandbox.read_directory("out") == complete));
}

TEST_CASE("other settings or another's files stop a bake before it changes anything") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1-3");
    const auto before = sandbox.read_directory("out");
    for (const char* change :
         {"--set seed=2", "--set seed=2 -f 50", "--set seed=2 --maps foam",
          "--set output.type=half", "--set tile.size=[512,99]", "--set swell.1.height=1"}) {
        const ProcessResult result = sandbox.run(fmt::format("phillips -r 16 -o out {}", change));
        CHECK(result.status == 2);
        CHECK(contains(result.err, "--overwrite"));
        CHECK((sandbox.read_directory("out") == before));
    }
    sandbox.run_checked("phillips -r 16 -o out -f 2 --set seed=2 --overwrite");
    const auto after = sandbox.read_directory("out");
    CHECK(after.size() == before.size());
    CHECK((after.at("displacement.0001.exr") == before.at("displacement.0001.exr")));
    CHECK((after.at("displacement.0002.exr") != before.at("displacement.0002.exr")));

    sandbox.write_file("text/displacement.0001.exr", "notes");
    sandbox.write_file("json/ocean.json", "{\"mine\": 1}");
    sandbox.run_shell("mkdir moved; cp out/displacement.0001.exr moved/displacement.0009.exr");
    for (const char* directory : {"text", "json", "moved"}) {
        CHECK(sandbox.run(fmt::format("phillips -r 16 -f 1 -o {}", directory)).status == 2);
        CHECK(sandbox.read_directory(directory).size() == 1);
    }
}

TEST_CASE(
    "further maps join the manifest with their own keys, and two patterns share a directory") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1 --maps foam --set foam.lifetime=5");
    sandbox.run_checked("phillips -r 16 -o out -f 1 --maps normal --set output.axes=z-up");
    const Json manifest = Json::parse(sandbox.read_file("out/ocean.json"));
    CHECK(manifest["settings"]["output"]["maps"] == Json{"normal", "foam"});
    CHECK(manifest["settings"]["foam"]["lifetime"] == 5);
    CHECK(manifest["sequences"][0]["axes"] == "z-up");

    sandbox.run_checked("gale -r 16 -o 'out/gale_{map}.%04d.exr' -f 1 --maps displacement");
    CHECK(Json::parse(sandbox.read_file("out/gale.json"))["sequences"][1]["pattern"] ==
          "gale_displacement_c1.####.exr");
    sandbox.run_checked("verify out");
    fs::remove(sandbox.get_path("out/gale_displacement_c1.0001.exr"));
    sandbox.run_checked("verify out/ocean.json");
    CHECK(sandbox.run("verify out").status == 1);
}

TEST_CASE(
    "verify finds missing, truncated, flipped and foreign frames, and names what mends them") {
    for (const std::string compression : {"none", "zip"}) {
        const Sandbox sandbox;
        const std::string command =
            "phillips -r 64 --set output.type=half --set output.compression=" + compression;
        sandbox.run_checked(command + " -o out -f -2-9");
        const auto complete = sandbox.read_directory("out");
        CHECK(contains(sandbox.run_checked("verify out").out, "frames -2-9"));
        CHECK(sandbox.run("verify out -f 1-10").status == 1);

        sandbox.run_checked(command + " -o other -f 7 --set seed=2");
        sandbox.run_shell(
            "cp other/*.exr out; rm out/*-001.exr; truncate -s -9 out/*0003.exr; cp out/*0001.exr "
            "out/displacement.0008.exr");
        std::string flipped = complete.at("displacement.0004.exr");
        flipped[flipped.size() - 999] ^= 4;
        sandbox.write_file("out/displacement.0004.exr", flipped);

        const ProcessResult result = sandbox.run("verify out --json");
        const Json report = Json::parse(result.out);
        CHECK(result.status == 1);
        CHECK(report["missing"] == "-1");
        CHECK(report["damaged"] == "3-4");
        CHECK(report["foreign"] == "7-8");
        CHECK(contains(sandbox.run("verify out").out, "--overwrite -f -1,3-4,7-8"));
        CHECK(contains(sandbox
                           .run_checked(command + " -o out --overwrite -f " +
                                        report["rebake"].get<std::string>())
                           .out,
                       "Baked 5 frames"));
        CHECK((sandbox.read_directory("out") == complete));
    }
}

TEST_CASE("after --overwrite with other settings, verify names what is left of the old sea") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1-4 --maps displacement,normal");
    sandbox.run_checked("phillips -r 16 -o out -f 2 --set seed=2 --overwrite");
    CHECK(contains(sandbox.run("verify out").out, "use their settings with: --overwrite -f 2\n"));
    sandbox.run_checked("phillips -r 16 -o out -f 1-4 --set seed=2 --overwrite");
    const ProcessResult result = sandbox.run("verify out --json");
    CHECK(result.status == 1);
    CHECK(Json::parse(result.out)["strays"].size() == 4);
    CHECK(contains(sandbox.run("phillips -r 16 -o out -f 1-4 --set seed=2").err,
                   "until you delete it"));
}

TEST_CASE("a manifest of a newer format is refused with the cure") {
    const Sandbox sandbox;
    sandbox.write_file("out/ocean.json", "{\"format_version\": 99}");
    const ProcessResult result = sandbox.run("verify out");
    CHECK(result.status == 2);
    CHECK(contains(result.err, "Upgrade"));
}

TEST_CASE(
    "a bake stored in format version 1 verifies and resumes, and its foam never meets the new") {
    const Sandbox sandbox;
    fs::copy("tests/store/format-1", sandbox.get_path("stored"));
    sandbox.run_checked("verify stored");
    const auto before = sandbox.read_directory("stored");
    CHECK(contains(sandbox.run_expecting_error(2, "stored/sea.toml -o stored -f 1-2"),
                   "foam model of another release"));
    CHECK((sandbox.read_directory("stored") == before));
    CHECK(contains(sandbox.run_checked("stored/sea.toml -o stored --maps displacement").out,
                   "Nothing to bake"));
    CHECK(contains(sandbox.run_checked("verify stored").out, "foam_c1"));

    sandbox.run_checked("stored/ocean.json -o fresh");
    for (const char* map : {"displacement_c0", "displacement_c1"}) {
        const Plane stored = sandbox.read_frame("stored", 1, map)[0];
        CHECK((sandbox.read_frame("fresh", 1, map)[0] - stored).get_peak() <
              1e-4 * stored.get_peak());
    }
    CHECK(contains(sandbox.run_checked("stored/sea.toml -o stored --overwrite").err,
                   "of foam_c1 differ"));
}

TEST_CASE("a bake stored in format version 2 verifies, resumes, and is the same sea") {
    const Sandbox sandbox;
    fs::copy("tests/store/format-2", sandbox.get_path("stored"));
    sandbox.run_checked("verify stored");
    // Its wind is over 14 m/s, where foam has changed.
    CHECK(contains(sandbox.run_expecting_error(2, "stored/sea.toml -o stored"),
                   "foam model of another release"));
    CHECK(contains(sandbox.run_checked("stored/sea.toml -o stored --maps displacement").out,
                   "Nothing to bake"));
    sandbox.run_checked("stored/sea.toml -o fresh");
    for (const char* map : {"displacement_c0", "displacement_c1"}) {
        const Plane stored = sandbox.read_frame("stored", 5, map)[0];
        CHECK((sandbox.read_frame("fresh", 5, map)[0] - stored).get_peak() <
              2e-3 * stored.get_peak());
    }
}

TEST_CASE("a bake stored in format version 3 verifies, resumes, and has the same sea and wake") {
    const Sandbox sandbox;
    fs::copy("tests/store/format-3", sandbox.get_path("stored"));
    sandbox.run_checked("verify stored");
    CHECK(contains(sandbox.run_checked("stored/sea.toml -o stored").out, "Nothing to bake"));
    sandbox.run_checked("stored/ocean.json -o fresh");
    for (const char* map : {"displacement", "displacement_ship1"}) {
        const Plane stored = sandbox.read_frame("stored", 5, map)[1];
        CHECK((sandbox.read_frame("fresh", 5, map)[1] - stored).get_peak() <
              5e-3 * stored.get_peak());
    }
}

TEST_CASE("verify --against needs the manifest, and always checks some frames") {
    const Sandbox sandbox;
    sandbox.run_checked("phillips -r 16 -o out -f 1-2");
    sandbox.run_checked("phillips -r 16 -o other -f 1-2 --set seed=2");
    sandbox.write_file("wanted.json", sandbox.run_checked("info phillips -r 16 -f 1-2 --json").out);
    sandbox.run_checked("verify out --against wanted.json");
    for (const char* damage :
         {"cp other/ocean.json out", "truncate -s 200 out/ocean.json", "rm out/ocean.json"}) {
        sandbox.run_shell(damage);
        const ProcessResult result = sandbox.run("verify out --against wanted.json");
        CHECK((result.status == 1 && contains(result.out, "The manifest")));
    }
    fs::copy("tests/store/format-1", sandbox.get_path("stored"));
    Json old = Json::parse(sandbox.read_file("stored/ocean.json"));
    old["settings"]["time"]["frames"] = "1-240";
    sandbox.write_file("old.json", old.dump());
    fs::remove(sandbox.get_path("stored/foam_c1.0001.exr"));
    CHECK(contains(sandbox.run("verify stored --against old.json").out, "missing: 1"));
}

TEST_CASE("a run that fails before its first file leaves the directory as it was") {
    const Sandbox sandbox;
    sandbox.run_checked("breeze -r 256 -o out -f 1-8 --maps displacement");
    const auto before = sandbox.read_directory("out");
    CHECK(sandbox
              .run_shell(
                  "ulimit -f 40; \"$OCEAN_BAKE\" breeze -r 256 -o out -f 1-8 --maps displacement "
                  "--overwrite --set seed=2 --set tile.variation=0.5")
              .status == 4);
    CHECK((sandbox.read_directory("out") == before));
}

}  // namespace test
