#include "support/reference.hpp"

namespace test {

namespace {

const std::string ramped = "tile.size=300 tile.resolution=128 sea.spectrum=jonswap ";

double interpolate_smoothly(double from, double to, int frame, int first, int last) {
    const double t = std::clamp(1.0 * (frame - first) / (last - first), 0.0, 1.0);
    return from + (to - from) * t * t * (3 - 2 * t);
}

}  // namespace

TEST_CASE("a keyed frame has the waves of the steady sea with its values" * many_bakes) {
    Sandbox sandbox;
    struct Ramp {
        std::string others;
        std::string key;
        double from;
        double to;
    };
    for (const auto& [others, key, from, to] :
         {Ramp{"", "sea.wind_speed", 5, 14},
          {"", "sea.beaufort", 3, 6},
          {"", "sea.direction", -40, 100},
          {"sea.height=2", "sea.period", 4, 8},
          {"sea.wind_speed=4 swell.1.period=8", "swell.1.height", 0, 3},
          {"sea.order=2 tile.size=150", "sea.wind_speed", 3, 11},
          {"sea.order=2 sea.wind_speed=12", "sea.choppiness", 0, 1.4},
          {"sea.wind_speed=3 swell.1.spread=4 swell.1.period=7", "swell.1.direction", 0, 60}}) {
        const std::string keys = fmt::format("{}{} {}=", ramped, others, key);
        const std::string directory = sandbox.bake(
            fmt::format("{}{{10={},250={}}}", keys, from, to), "-f 1,10,23,58,99,171,238,250,300");
        double worst = 0;
        for (const int frame : {1, 10, 23, 58, 99, 171, 238, 250, 300}) {
            const Pixels steady = sandbox.bake_frame(
                fmt::format("{}{}", keys, interpolate_smoothly(from, to, frame, 10, 250)), frame);
            const Pixels keyed = sandbox.read_frame(directory, frame);
            for (const int axis : {0, 2}) {
                const double error =
                    (keyed[axis] - steady[axis]).get_rms() / (4 * steady[2].get_rms());
                CHECK_MESSAGE(error < (frame <= 10 || frame >= 250 ? 1e-6 : 0.02), key, " at ",
                              frame);
                worst = std::max(worst, error);
            }
        }
        MESSAGE(key, ": within ", worst, " of Hs");
    }
}

TEST_CASE("a curve passes no key's value, and directions turn the short way" * many_bakes) {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake(ramped + "sea.period=5 sea.height={0=1,10=2,100=2.1,110=1}", "-f 0-110x10");
    for (int frame = 10; frame <= 100; frame += 10) {
        const double height =
            2 * sandbox.read_frame(directory, frame)[2].get_rms() /
            sandbox.bake_frame(ramped + "sea.period=5 sea.height=2", frame)[2].get_rms();
        CHECK((height > 1.97 && height < 2.13));
    }
    const Plane steady = sandbox.bake_frame(ramped + "sea.direction=0", 50)[2];
    for (const char* turn : {"sea.direction={0=350,100=10}", "sea.coming_from={0=260,100=280}"}) {
        CHECK((sandbox.bake_frame(ramped + turn, 50)[2] - steady).get_rms() <
              0.08 * steady.get_rms());
    }
}

TEST_CASE("time is the integral of a keyed speed, which velocity follows") {
    Sandbox sandbox;
    // Ten frames at 1, a smoothstep from 1 to 0.2 over 48, and two at 0.2.
    const double seconds = 3 + (10 + 48 * 0.6 + 2 * 0.2) / 24;
    for (const char* map : {"displacement", "velocity", "foam"}) {
        const std::string keys = ramped + "sea.wind_speed=15 ";
        const Plane keyed =
            sandbox.bake_frame(keys + "time.offset=3 time.speed={10=1,58=0.2}", 60, map).back();
        const Plane steady =
            sandbox
                .bake_frame(fmt::format("{}time.offset={} time.speed=0.2", keys, seconds), 0, map)
                .back();
        CHECK((keyed - steady).get_rms() < 1e-4 * steady.get_rms());
    }
    const std::string frozen =
        sandbox.bake(ramped + "time.speed={1=1,5=0}", "-f 6,90 --maps foam,displacement");
    CHECK(sandbox.read_frame(frozen, 6) == sandbox.read_frame(frozen, 90));
    CHECK(sandbox.read_frame(frozen, 6, "foam") == sandbox.read_frame(frozen, 90, "foam"));
}

TEST_CASE("a ramp has no jumps, in waves or in foam, and any frame alone has the same bytes" *
          many_bakes) {
    Sandbox sandbox;
    const std::string keys =
        "tile.size=160 tile.resolution=64 sea.spectrum=jonswap sea.height={1=1.2,120=2} "
        "sea.period=5 ";
    const std::string ramp = keys + "sea.wind_speed={1=13,120=19} sea.direction={1=0,120=40}";
    const std::string directory = sandbox.bake(ramp, "-f 1-121 --maps displacement,foam");
    for (const char* map : {"displacement", "foam"}) {
        std::vector<double> steps;
        for (int frame = 1; frame <= 120; ++frame) {
            const Plane before = sandbox.read_frame(directory, frame, map).back();
            steps.push_back(
                (sandbox.read_frame(directory, frame + 1, map).back() - before).get_rms() /
                before.get_rms());
        }
        for (std::size_t i = 2; i + 2 < steps.size(); ++i) {
            CHECK(steps[i] < 1.3 * (steps[i - 2] + steps[i - 1] + steps[i + 1] + steps[i + 2]) / 4);
        }
    }
    const std::string steady = sandbox.bake(
        "tile.size=160 tile.resolution=64 sea.spectrum=jonswap sea.height=1.6 sea.period=5 "
        "sea.direction=20",
        "-f 60-61");
    const auto step = [&](const std::string& bake) {
        return (sandbox.read_frame(bake, 61)[2] - sandbox.read_frame(bake, 60)[2]).get_rms();
    };
    CHECK(step(directory) < 1.3 * step(steady));
    CHECK(sandbox.read_frame(directory, 120, "foam")[0].get_mean() >
          2 * sandbox.read_frame(directory, 1, "foam")[0].get_mean());

    const std::string alone = sandbox.bake(ramp, "-f 77 --maps displacement,foam");
    for (const char* file : {"/displacement.0077.exr", "/foam.0077.exr"}) {
        CHECK((sandbox.read_file(alone + file) == sandbox.read_file(directory + file)));
    }
    sandbox.run_checked("verify " + directory);
}

TEST_CASE("foam's keys change no wave, and are followed in a sea that stands still") {
    Sandbox sandbox;
    const std::string rising = ramped + "sea.wind_speed={1=5,200=14} ";
    CHECK(sandbox.bake_frame(rising, 60) ==
          sandbox.bake_frame(rising + "foam.coverage={1=0,77=0.1}", 60));
    const std::string still = sandbox.bake(ramped + "time.speed=0 foam.coverage={1=0.3,100=0.03}",
                                           "-f 1,100 --maps foam");
    CHECK(compute_relative_error(sandbox.read_frame(still, 100, "foam")[0].get_mean(), 0.03) < 0.3);
}

TEST_CASE("the manifest and the warnings cover the whole shot") {
    const Sandbox sandbox;
    const Json info = sandbox.get_info(
        "sea.spectrum=jonswap sea.height={1=1,50=6,99=2} sea.period={1=7,50=7,99=2.2}");
    const Json& keys = info["sea_state"]["keys"];
    REQUIRE(keys.size() == 3);
    CHECK(keys[1]["frame"] == 50);
    CHECK(compute_relative_error(keys[2]["significant_height"], 2) < 1e-3);
    CHECK(info["sea_state"]["vertical_bound"] >= keys[1]["vertical_bound"]);
    CHECK(contains(info["warnings"].dump(), "at frame 74, the wind sea is steeper"));
}

TEST_CASE("bad keyframes are refused by their line") {
    const Sandbox sandbox;
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"sea.wind_speed = { start = 3 }", "\"start\" is no frame"},
             {"sea.wind_speed = { 1.5 = 3 }", "\"1.5\" is no frame"},
             {"sea.wind_speed = {}", "an empty table"},
             {"sea.wind_speed = { 1 = 3, 9 = 300 }",
              "at frame 9 it must be a number from 0 to 100"},
             {"sea.wind_speed = { 1 = 3, 01 = 4 }", "two values"},
             {"sea.height = { 1 = \"auto\" }", "must be a number"},
             {"sea.depth = { 1 = 3, 9 = 4 }", "cannot change"},
             {"seed = { 1 = 3, 9 = 4 }", "cannot change"},
             {"tile.size = { 1 = 30, 9 = 40 }", "cannot change"},
             {"hero = [{ crest = { 1 = 3, 9 = 4 } }]", "cannot change"},
             {"sea.height = { 1 = 3, 9 = 4 }\ntime.loop_frames = 99", "in a loop"}}) {
        sandbox.write_file("bad.toml", "# A sea.\n" + line + "\n");
        const std::string output = sandbox.run_expecting_error(2, "info bad.toml");
        CHECK_MESSAGE((contains(output, "bad.toml:2: ") && contains(output, message)), output);
    }
    CHECK(contains(sandbox.run_expecting_error(2, "info breeze --set 'sea.height={1:3}'"),
                   "keyframes"));
}

TEST_CASE("a Beaufort force gives its wind and height, and gain weighs wavelengths") {
    Sandbox sandbox;
    const Json gale = sandbox.get_info("sea.beaufort=8 sea.spectrum=jonswap tile.size=900");
    CHECK(compute_relative_error(gale["sea_state"]["significant_height"], 5.5) < 1e-3);
    CHECK(gale["foam_coverage"] == sandbox.get_info("sea.wind_speed=19")["foam_coverage"]);
    CHECK(gale["warnings"].empty());
    CHECK(compute_relative_error(
              sandbox.get_info("sea.beaufort=8 sea.height=3")["sea_state"]["significant_height"],
              3) < 1e-3);
    CHECK(sandbox.bake_frame("sea.beaufort=0 tile.resolution=16")[2].get_peak() == 0);
    sandbox.write_file("both.toml", "[sea]\nbeaufort = 5\nwind_speed = 3\n");
    CHECK(contains(sandbox.run_expecting_error(2, "info both.toml"), "Keep one"));

    const Modes plain(sandbox.bake_frame("tile.resolution=256")[2]);
    const Modes gained(sandbox.bake_frame("tile.resolution=256 sea.gain=[[16,0.5],[64,2]]")[2]);
    for (const auto& [cycles, factor] : {std::pair(5, 2.0), {16, 1.25}, {50, 0.5}}) {
        CHECK(compute_relative_error(std::abs(gained(cycles, 0) / plain(cycles, 0)), factor) <
              0.01);
    }
    CHECK(
        compute_relative_error(
            BakedWaves(sandbox, "tile.resolution=256 sea.height=2 sea.gain=[[16,0.5],[64,2]]", 512)
                .get_significant_height(),
            2) < 0.01);
}

TEST_CASE("foam does not pop where a key reaches 0" * many_bakes) {
    const Sandbox sandbox;
    for (const char* key :
         {"sea.height={50=0,150=4}", "sea.height={-50=4,50=0}", "foam.coverage={1=0.2,50=0}",
          "sea.height={50=0,150=4}' --set 'foam.coverage=0.1"}) {
        CAPTURE(key);
        sandbox.run_checked(fmt::format(
            "gale -r 32 -o out --overwrite --maps foam -f 20,49-51,120 --set '{}'", key));
        const auto cover = [&](int frame) {
            return sandbox.read_frame("out", frame, "foam_c0")[0].get_mean();
        };
        for (const int frame : {49, 50, 51}) CHECK(cover(frame) < 0.002);
        CHECK(cover(20) + cover(120) > 0.02);
    }
}

TEST_CASE("among hundreds of keys, each one's figures are near those of its steady sea") {
    const Sandbox sandbox;
    const auto wind = [](int frame) { return 9 + 5 * std::sin(frame * 0.7); };
    std::string keys;
    for (int frame = 0; frame < 300; ++frame)
        keys += fmt::format("{}{}={}", frame > 0 ? "," : "", frame, wind(frame));
    const auto state = [&](const std::string& speed) -> Json {
        return Json::parse(
            sandbox
                .run_checked(fmt::format("info breeze --json -r 256 --set tile.size=900 "
                                         "--set sea.height=auto --set 'sea.wind_speed={}'",
                                         speed))
                .out)["sea_state"];
    };
    const Json keyed = state(fmt::format("{{{}}}", keys))["keys"];
    REQUIRE(keyed.size() == 300);
    for (const int frame : {17, 101, 203, 298}) {
        const Json steady = state(fmt::to_string(wind(frame)));
        for (const char* name : {"baked_height", "peak_period", "roughness", "foam_coverage"})
            CHECK(compute_relative_error(keyed[frame][name], steady[name]) < 0.03);
    }
}

TEST_CASE("a sea of regular waves alone can have many keys") {
    const Sandbox sandbox;
    std::string keys = "0=1";
    for (int frame = 1; frame < 60; ++frame) keys += fmt::format(",{}={}", frame, 0.01 * frame);
    const Json info = Json::parse(
        sandbox
            .run_checked(fmt::format("info phillips --json -r 64 --set sea.spectrum=none --set "
                                     "wave.1.height=1 --set 'sea.choppiness={{{}}}'",
                                     keys))
            .out);
    REQUIRE(info["sea_state"]["keys"].size() == 60);
    for (const Json& key : info["sea_state"]["keys"])
        CHECK(compute_relative_error(key["significant_height"], std::sqrt(2.0)) < 0.01);
}

}  // namespace test
