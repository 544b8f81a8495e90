#include "support/probe.hpp"

#include <numbers>
#include <random>

namespace test {

TEST_CASE("probe gives the surface that inverting the summed maps does, with variation") {
    const Sandbox sandbox;
    sandbox.run_checked(
        "storm -r 512 -o out -f 7 --maps displacement,velocity --set output.axes=z-up --set "
        "output.type=float");
    const Json manifest = Json::parse(sandbox.read_file("out/ocean.json"));
    const double height = manifest["sea_state"]["significant_height"];
    const std::vector<double> sizes = manifest["settings"]["tile"]["size"];
    const Pixels bend =
        read_exr(sandbox.get_path("out") / manifest["stills"][0]["file"].get<std::string>());
    const double tiles = manifest["stills"][0]["tiles"];
    std::map<std::string, std::vector<Pixels>> maps;
    for (const std::string name : {"displacement", "velocity"}) {
        for (std::size_t i = 0; i < sizes.size(); ++i)
            maps[name].push_back(sandbox.read_frame("out", 7, fmt::format("{}_c{}", name, i)));
    }
    const auto summed = [&](const std::string& name, Position rest, int channel) {
        double sum = 0;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            const double u = rest[0] / sizes[i];
            const double v = rest[1] / sizes[i];
            sum += sample_bilinear(maps[name][i][channel],
                                   u + sample_bilinear(bend[0], u / tiles, v / tiles),
                                   v + sample_bilinear(bend[1], u / tiles, v / tiles));
        }
        return sum;
    };

    std::mt19937 random(1);
    std::uniform_real_distribution<double> random_coordinate(-3000, 3000);
    std::vector<Position> positions(100);
    for (Position& position : positions)
        position = {random_coordinate(random), random_coordinate(random)};
    const std::vector<ProbeRow> rows = run_probe(sandbox, "storm -r 512 -f 7", positions);
    REQUIRE(rows.size() == positions.size());
    double worst = 0;
    for (const ProbeRow& row : rows) {
        Position rest{row.u, row.v};
        for (int step = 0; step < 300; ++step) {
            rest = {rest[0] + 0.4 * (row.u - rest[0] - summed("displacement", rest, 0)),
                    rest[1] + 0.4 * (row.v - rest[1] - summed("displacement", rest, 1))};
        }
        worst = std::max(worst, std::abs(row.height - summed("displacement", rest, 2)));
        for (const int axis : {0, 1, 2})
            CHECK(std::abs(row.velocity[axis] - summed("velocity", rest, axis)) < 0.01);
        CHECK(compute_relative_error(std::hypot(row.normal[0], row.normal[1], row.normal[2]), 1) <
              1e-4);
    }
    MESSAGE("worst: ", worst / height, " of Hs");
    CHECK(worst < 5e-5 * height);
}

TEST_CASE("a probed normal is that of the probed heights") {
    const Sandbox sandbox;
    const auto rows = run_probe(sandbox, "phillips -r 512 -f 1 --set sea.min_wavelength=12",
                                {{50, 9}, {49.5, 9}, {50.5, 9}, {50, 8.5}, {50, 9.5}});
    CHECK(std::abs(rows[0].normal[0] / rows[0].normal[2] + rows[2].height - rows[1].height) <
          0.005);
    CHECK(std::abs(rows[0].normal[1] / rows[0].normal[2] + rows[4].height - rows[3].height) <
          0.005);
    CHECK(rows[0].normal[2] < 0.9999);
}

TEST_CASE("processes that take turns print and draw what one does") {
    const Sandbox sandbox;
    const std::string sea = "gale -r 64 -f 1-9 --threads ";
    const std::string alone = sandbox.run_checked("probe --at 3,4 " + sea + "1").out;
    CHECK((sandbox.run_checked("probe --at 3,4 " + sea + "2").out == alone &&
           contains(alone, "\n9,3,4,")));
    for (const std::string threads : {"1", "2"})
        sandbox.run_checked(
            fmt::format("preview {0}{1} --size 160x90 -o {1}/sea.#.png", sea, threads));
    for (const std::string name : {"/sea.8.png", "/sea.9.png"})
        CHECK(sandbox.read_file(fmt::format("1{}", name)) ==
              sandbox.read_file(fmt::format("2{}", name)));
}

TEST_CASE("orbital speed under a regular wave decays as exp(-k depth)") {
    const double k = 2 * std::numbers::pi / 50;
    const double omega = std::sqrt(9.81 * k);
    const std::string output =
        Sandbox()
            .run_checked(
                fmt::format("probe phillips -r 128 -f 9 --at 0,0,-2 --set tile.size=100 --set "
                            "sea.spectrum=none --set wave.1.height=0.02 --set wave.1.period={}",
                            2 * std::numbers::pi / omega))
            .out;
    std::istringstream row(output.substr(output.find('\n') + 1));
    std::vector<double> values;
    for (std::string field; std::getline(row, field, ',');) values.push_back(std::stod(field));
    REQUIRE(values.size() == 9);
    CHECK(compute_relative_error(std::hypot(values[5], values[6], values[7]),
                                 0.01 * omega * std::exp(-2 * k)) < 0.02);
}

TEST_CASE("a manifest serves as a preset, and has the bake's frames") {
    const Sandbox sandbox;
    const std::string sea =
        "squall -r 32 --set hero.1.frame=300 --set 'sea.gain=[[3,0.5],[30,1]]' -f 299-301";
    sandbox.run_checked(sea + " -o out --maps displacement");
    CHECK(sandbox.run_checked("probe out/ocean.json --at 3,4 -f 299-301").out ==
          sandbox.run_checked("probe " + sea + " --at 3,4").out);
    CHECK(contains(sandbox.run_checked("out/ocean.json -o out -f 299-301").out, "Nothing to bake"));
    sandbox.run_checked("breeze -r 16 -o short -f 5-6 --maps displacement");
    CHECK(run_probe(sandbox, "short/ocean.json", {{0, 0}}).size() == 2);
    sandbox.write_file("waves.csv", "period_s,density_m2_per_hz\n8,1\n6,3\n4,0.5\n");
    sandbox.run_checked(
        "phillips -r 16 -f 1 -o measured --set sea.spectrum=measured --set sea.file=waves.csv");
    CHECK(contains(sandbox.run_expecting_error(2, "info measured/ocean.json"), "--set sea.file="));
    sandbox.run_checked("info measured/ocean.json --set sea.file=waves.csv");
    sandbox.write_file("other.json", "{}");
    CHECK(contains(sandbox.run_expecting_error(2, "info other.json"), "not a manifest"));
    CHECK(contains(sandbox.run_expecting_error(2, "probe breeze --at 3"), "U,V"));
}

}  // namespace test
