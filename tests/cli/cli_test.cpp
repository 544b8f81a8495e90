
#include <regex>

#include "settings/keys.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("bad input exits 2 before anything is written, with the place, the value and the cure") {
    struct Case {
        const char* preset;
        const char* flags;
        std::vector<std::string> output;
    };
    const std::vector<Case> cases{
        {"\n[sea]\nwindspeed = 3", "", {"sea.toml:3", "\"sea.windspeed\"", "sea.wind_speed"}},
        {"[sea]\nresolution = 64", "", {"sea.toml:2", "tile.resolution"}},
        {"wind = 3", "", {"sea.toml:1", "sea.wind_speed"}},
        {"[tile]\nseed = 3", "", {"sea.toml:2", "nearest is seed"}},
        {"[[swell]]\nhieght = 3", "", {"sea.toml:2", "swell.1.height"}},
        {"[swell]\nheight = 3", "", {"sea.toml:2", "[[swell]]"}},
        {"[sea]\nwind_speed = \"fast\"", "", {"sea.toml:2", "\"fast\"", "from 0 to 100"}},
        {"[sea]\nupwind = 0.7", "", {"sea.toml:2", "0.7", "from 0 to 0.5"}},
        {"[sea]\nheight = nan", "", {"sea.toml:2", "nan"}},
        {"[sea]\nheight = 1,5", "", {"sea.toml:2", "1,5"}},
        {"[sea]\nspectrum = \"jonswop\"", "", {"sea.toml:2", "nearest is jonswap"}},
        {"[sea]\nspectrum = \"measured\"", "", {"sea.toml:2", "sea.file"}},
        {"[sea]\ndirection = 1\ncoming_from = 2", "", {"sea.toml:3", "sea.toml:2"}},
        {"[tile]\nsize = [10, 100]", "", {"sea.toml:2", "largest first"}},
        {"", "-r 1000", {"-r", "1000", "512 and 1024"}},
        {"", "-r 16384", {"16384", "nearest is 8192"}},
        {"", "-f 1-240:2", {"-f", "1-240:2", "1-240x2"}},
        {"", "-f ''", {"-f"}},
        {"", "-o ''", {"-o"}},
        {"", "--maps normals", {"--maps", "nearest is normal"}},
        {"", "--set sea.wind_speed", {"--set", "KEY=VALUE"}},
        {"", "--set swell.2.height=1", {"--set", "swell.1.height"}},
        {"", "--set sea.spectrum=measured --set sea.file=absent", {"absent", "No such file"}},
        {"", "--set sea.height=1 --set sea.min_wavelength=9000", {"sea.min_wavelength"}},
        {"", "--set 'swell.1={height=3}'", {"--set", "one at a time"}},
        {"", "--set 'swell=[{height=3}]'", {"--set", "one at a time"}},
        {"", "-o 'sea/a.####'", {"-o", ".exr"}},
        {"", "-o sea.usd", {"-o", "EXR sequences only"}},
        {"", "-o sea.ABC", {"-o", "EXR sequences only"}},
        {"[sea]\ngust = 3", "", {"unknown key \"sea.gust\". `"}},
        {"gust = 3", "", {"unknown key \"gust\". `"}},
        {"[tiles]\nsize = 3", "", {"nearest is tile.size"}},
        {"", "--maps wetness", {"height."}},
        {"", "--gusty", {"unknown option \"--gusty\". See"}},
        {"", "--chunk 0/4", {"--chunk", "0/4"}},
        {"", "--device fast", {"--device", "software"}},
        {"", "--progress loud", {"--progress", "deadline"}},
        {"", "--threads 0", {"--threads"}},
        {"", "--overwite", {"--overwrite"}},
        {"", "-o sea/a.exr -f 1-2", {"####"}},
        {"", "-o sea/a.exr -f 1-2 --chunk 1/2", {"####"}},
        {"", "-o 'sea/a.####.exr' --maps foam,normal", {"{map}"}},
        {"", "-o 'sea/a.####.%04d.exr'", {"only one"}},
    };
    const Sandbox sandbox;
    for (const Case& bad : cases) {
        sandbox.write_file("sea.toml", bad.preset);
        const ProcessResult result = sandbox.run(fmt::format("sea.toml {}", bad.flags));
        INFO(result.err);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        for (const std::string& part : bad.output) CHECK_MESSAGE(contains(result.err, part), part);
        REQUIRE_FALSE(fs::exists(sandbox.get_path("sea")));
    }
    CHECK(contains(sandbox.run("breez").err, "nearest built-in one is breeze"));
    CHECK(sandbox.run("absent.toml").status == 2);
    CHECK(contains(sandbox.run("verfy out").err, "nearest is verify"));
    CHECK(sandbox.run("").status == 2);
}

TEST_CASE("input far past any real use is refused at once") {
    const Sandbox sandbox;
    for (const char* part : {"a.", "1.", "1.1 . ", "\"a,\".1.1."}) {
        std::string key;
        for (int i = 0; i < 40'000; ++i) key += part;
        sandbox.write_file("deep.toml", key + "z = 1\n");
        CHECK(contains(sandbox.run_expecting_error(2, "info deep.toml"),
                       "deep.toml:1: keys have over"));
    }
    sandbox.write_file("out/ocean.json", R"({"format_version": 1, "settings": )" +
                                             std::string(200'000, '[') + std::string(200'000, ']') +
                                             "}");
    CHECK(contains(sandbox.run_expecting_error(2, "verify out"), "damaged"));
    // The line is refused within a megabyte, long before the file turns out to be cut short.
    sandbox.run_shell(
        "yes '1 ' | tr -d '\\n' | head -c 20000000 | gzip -1 | head -c -99 > line.gz");
    CHECK(contains(sandbox.run_expecting_error(
                       2, "info phillips --set sea.spectrum=measured --set sea.file=line.gz"),
                   "line.gz:1: the line is longer than 1 MB"));
}

TEST_CASE("info gives each system its own period and direction") {
    const Sandbox sandbox;
    const std::string output = sandbox.run_checked("info trade-wind").out;
    CHECK(std::regex_search(output,
                            std::regex("the wind sea +1.83 m; period [67].*coming from 60\n")));
    CHECK(std::regex_search(output,
                            std::regex("swell 1 +0.8 m; period (10|9.9).*coming from 110\n")));
}

TEST_CASE("a key that the spectrum does not use gets a warning, and changes no byte") {
    const Sandbox sandbox;
    CHECK(contains(sandbox.run_checked("phillips -r 16 -f 1 -o a --set sea.fetch=5").err,
                   "Warning: --set: sea.fetch is not used"));
    sandbox.run_checked("phillips -r 16 -f 1 -o b");
    CHECK((sandbox.read_directory("a") == sandbox.read_directory("b")));
}

TEST_CASE("a printed preset bakes as its name does, into a directory of that name") {
    const Sandbox sandbox;
    sandbox.write_file("mine.toml", sandbox.run_checked("presets gale").out);
    sandbox.run_checked("mine.toml -r 16 -f 1");
    sandbox.run_checked("gale -r 16 -f 1");
    CHECK((sandbox.read_directory("mine") == sandbox.read_directory("gale")));
    CHECK(contains(sandbox.run_checked("gale -r 16 -f 1").out, "Nothing to bake"));
}

TEST_CASE("the help has examples and every key") {
    const Sandbox sandbox;
    const std::string help = sandbox.run_checked("--help").out;
    CHECK(contains(help, "Examples:"));
    for (const auto& key : ocean::get_setting_keys()) CHECK(contains(help, key.name + " = "));
    CHECK(sandbox.run_checked("--version").out == "ocean-bake " OCEAN_BAKE_VERSION "\n");
}

TEST_CASE("a terminal gets a bar with the time left, and a log plain lines") {
    const Sandbox sandbox;
    const ProcessResult log = sandbox.run_checked("phillips -r 64 -f 1-30 -o a");
    CHECK(contains(log.err, "30/30 files"));
    CHECK_FALSE(contains(log.err, "\r"));
    CHECK(std::ranges::count(log.out, '\n') == 1);
    const ProcessResult terminal = sandbox.run_shell(
        "TERM=xterm script -qec '\"$OCEAN_BAKE\" phillips -r 64 -f 1-30 -o b' /dev/null");
    CHECK(contains(terminal.out, "\r[#"));
    CHECK(contains(terminal.out, "s left"));
}

TEST_CASE("the extremes of every key bake finite maps") {
    const Sandbox sandbox;
    for (const char* keys :
         {"sea.wind_speed=100 sea.gravity=0.1", "sea.wind_speed=0.011 sea.gravity=100",
          "sea.wind_speed=0 sea.height=100", "tile.size=0.1 sea.depth=0.01 sea.surface_tension=10",
          "tile.size=1e5 sea.period=60 sea.spreading=mitsuyasu sea.wind_speed=0.02",
          "sea.period=0.05 sea.height=100 tile.size=1 sea.damping_length=0",
          "sea.spectrum=tma sea.depth=0.01 sea.fetch=1 sea.gamma=20",
          "sea.spreading=hasselmann sea.wind_speed=100 sea.period=0.5 sea.elongation=1",
          "sea.damping_length=1000", "time.speed=0 time.loop_frames=5",
          "time.speed=1000 time.fps=0.001 time.offset=1e9", "time.loop_frames=1 time.fps=100000",
          "sea.amplitude=100 sea.choppiness=10 foam.lifetime=60", "sea.height=1e-30",
          "sea.max_wavelength=0.001 sea.min_wavelength=0"}) {
        const ProcessResult result = sandbox.run_shell(
            fmt::format("\"$OCEAN_BAKE\" phillips -r 16 -f 1000000000 --overwrite --maps "
                        "displacement,normal,velocity,jacobian,foam,spray,height "
                        "$(printf -- '--set %s ' {})",
                        keys));
        INFO(keys, result.err);
        CHECK(result.status == 0);
        CHECK_FALSE(contains(result.err + sandbox.read_file("phillips/ocean.json"), "null"));
        CHECK_FALSE(contains(result.err, "nan"));
    }
}

}  // namespace test
