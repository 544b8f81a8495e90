#include "support/probe.hpp"
#include "support/reference.hpp"

namespace test {

namespace {

// Checks the highest point within a quarter of a wavelength of a hero's place.
void check_crest(const Sandbox& sandbox, const std::string& sea, int frame, Position position,
                 double crest) {
    const double wavelength =
        Json::parse(sandbox.run_checked("info --json " + sea).out)["sea_state"]["peak_wavelength"];
    std::vector<Position> positions{position};
    for (int i = 0; i < 41 * 41; ++i) {
        const auto [row, column] = std::div(i, 41);
        const Position offset{(column - 20) * wavelength / 80, (row - 20) * wavelength / 80};
        if (std::hypot(offset[0], offset[1]) < wavelength / 4)
            positions.push_back({position[0] + offset[0], position[1] + offset[1]});
    }
    const std::vector<ProbeRow> rows =
        run_probe(sandbox, fmt::format("{} -f {}", sea, frame), positions);
    const ProbeRow top = std::ranges::max(rows, {}, &ProbeRow::height);
    const double away = std::hypot(top.u - position[0], top.v - position[1]) / wavelength;
    MESSAGE(sea, ": ", rows.front().height / crest, " there, ", top.height / crest, " at ", away,
            " wavelengths");
    CHECK(compute_relative_error(rows.front().height, crest) < 0.03);
    CHECK(compute_relative_error(top.height, crest) < 0.03);
    CHECK(away < 0.05);
}

}  // namespace

TEST_CASE("a hero's crest has the asked height and place" * many_bakes) {
    const Sandbox sandbox;
    int seed = 0;
    for (const char* sea :
         {"trade-wind --set sea.choppiness=0", "trade-wind --set sea.order=2", "phillips",
          "film-ocean", "game-loop", "shallow-coast --set sea.depth=9",
          "squall --set 'time.speed={1=2,90=0}'"}) {
        const bool is_low =
            contains(sea, "game") || contains(sea, "squall") || contains(sea, "shallow");
        const double crest = is_low ? 1.2 : 2.6;
        check_crest(sandbox,
                    fmt::format("{} --set seed={} --set hero.1.frame=400 --set "
                                "hero.1.position=[-730,55] --set hero.1.crest={}",
                                sea, ++seed, crest),
                    400, {-730, 55}, crest);
    }
    check_crest(sandbox, "rogue-wave", 96, {0, 0}, 10);
    check_crest(sandbox, "storm --set hero.1.frame=1", 1, {0, 0}, std::hypot(8.5, 3));
}

TEST_CASE("three heroes stand at once" * many_bakes) {
    const Sandbox sandbox;
    sandbox.write_file(
        "three.toml",
        "tile = { size = 600, resolution = 512 }\nsea = { spectrum = 'jonswap', height = 4, "
        "period = 8, order = 2 }\n"
        "[[hero]]\nframe = 40\ncrest = 5\n[[hero]]\nframe = 40\nposition = [110, 30]\n"
        "[[hero]]\nframe = 130\nposition = [60, -20]\ncrest = 4.5\n");
    check_crest(sandbox, "three.toml", 40, {0, 0}, 5);
    check_crest(sandbox, "three.toml", 40, {110, 30}, 4);
    check_crest(sandbox, "three.toml", 130, {60, -20}, 4.5);
}

TEST_CASE("a hero leaves the rest of the sea, is the same at any resolution, and breaks") {
    Sandbox sandbox;
    const std::string sea =
        "tile.size=900 sea.spectrum=jonswap sea.height=4 sea.period=8 sea.wind_speed=12 ";
    const std::string hero = sea + "hero.1.position=[450,450] hero.1.crest=5.5 ";
    const Plane with = sandbox.bake_frame(hero + "tile.resolution=256")[2];
    const Plane change = with - sandbox.bake_frame(sea + "tile.resolution=256")[2];
    Plane ring{1, {}};
    for (int i = 0; i < 360; ++i)
        ring.values.push_back(
            sample_bilinear(change, 0.5 + std::cos(i) / 3, 0.5 + std::sin(i) / 3));
    MESSAGE("three wavelengths away: ", ring.get_rms() / 4, " of Hs");
    CHECK(ring.get_rms() < 0.05 * 4);
    const Modes fine(sandbox.bake_frame(hero + "tile.resolution=512")[2]);
    for (const int m : {9, 14, 40}) CHECK(std::abs(Modes(with)(m, 2) / fine(m, 2) - 1.0) < 1e-3);
    CHECK(with.get_peak() < sandbox.get_info(hero)["sea_state"]["vertical_bound"]);
    CHECK(sample_bilinear(sandbox.bake_frame(hero + "tile.resolution=128", 1, "foam")[0], 0.5,
                          0.5) > 0.3);

    CHECK(sandbox.get_info(hero)["warnings"].empty());
    CHECK(contains(sandbox.get_info(sea + "hero.1.crest=9")["warnings"].dump(), "no real sea"));
    CHECK(contains(
        sandbox.run_expecting_error(2, "phillips -f 1 --set sea.wind_speed=0 --set hero.1.crest=2"),
        "Raise the sea"));
    CHECK(!fs::exists(sandbox.get_path("phillips")));
}

TEST_CASE(
    "heroes that contradict each other are refused, and those shaped with another variation never "
    "mix") {
    const Sandbox sandbox;
    const std::string sea =
        "trade-wind -r 32 --maps displacement -o out --set hero.1.frame=5 --set hero.1.crest=3 ";
    for (const char* other :
         {"frame=5 --set hero.2.position=2,0", "frame=6", "frame=5 --set hero.2.position=480,0"}) {
        CHECK(contains(
            sandbox.run_expecting_error(
                2,
                sea + "-f 5 --set tile.variation=0 --set hero.2.crest=1.8 --set hero.2." + other),
            "apart"));
    }
    sandbox.run_checked(sea + "-f 5");
    CHECK(contains(sandbox.run_expecting_error(2, sea + "-f 6 --set tile.variation=0.5"),
                   "heroes shaped for tile.variation = 1.0, not 0.5"));
}

TEST_CASE("heroes whose corrections run away are refused by every command, and nothing is lost") {
    const Sandbox sandbox;
    sandbox.run_checked("rogue-wave -r 16 -f 96 -o out --maps displacement");
    const auto before = sandbox.read_directory("out");
    for (const char* command :
         {"probe --at 0,0", "info", "submit -o out --overwrite", "-o out --overwrite"}) {
        CHECK(contains(sandbox.run_expecting_error(
                           2, fmt::format("{} rogue-wave -f 96 --set hero.2.frame=96 --set "
                                          "hero.2.position=3,0 --set hero.2.crest=1",
                                          command)),
                       "apart"));
    }
    CHECK((sandbox.read_directory("out") == before));
}

TEST_CASE("a hero breaks whatever the cascades, and one that the texels lower is warned of") {
    Sandbox sandbox;
    const std::string hero =
        "sea.spectrum=jonswap sea.height=4 sea.period=8 sea.wind_speed=12 hero.1.crest=6 ";
    const std::string directory = sandbox.bake(
        hero + "tile.size=[5000,230,31] tile.resolution=[1024,16,16]", "-f 1 --maps foam");
    CHECK(sample_bilinear(sandbox.read_frame(directory, 1, "foam_c0")[0], 0, 0) > 0.2);
    CHECK(contains(
        sandbox.get_info(hero + "tile.size=[5000,230,31] output.maps=foam")["warnings"].dump(),
        "whitecaps coarse. Set tile.size"));
    CHECK(contains(sandbox.get_info(hero + "tile.size=900 tile.resolution=128")["warnings"].dump(),
                   "lower than asked. Set tile.resolution to 512"));
}

}  // namespace test
