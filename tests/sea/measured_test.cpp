#include "support/reference.hpp"
#include "support/samples.hpp"

namespace test {

TEST_CASE("a measured sea has the file's height and direction, and a tail") {
    Sandbox sandbox;
    for (const auto& [ending, value] : {std::pair("data_spec", -1.0),
                                        {"swdir", 300},
                                        {"swdir2", 300},
                                        {"swr1", 0.9},
                                        {"swr2", 0.7}}) {
        sandbox.write_file(fmt::format("data/buoy.{}", ending), make_realtime_file(value));
    }
    const BakedWaves waves(
        sandbox, "tile.resolution=256 sea.spectrum=measured sea.file=data/buoy.data_spec", 500);
    CHECK(compute_relative_error(waves.get_significant_height(), 4 * std::sqrt(sample_variance)) <
          0.005);
    CHECK(std::abs(waves.get_bearing() - 300) < 5);
    // Past the last bin F falls as k^-4, which is omega^-5.
    CHECK(compute_relative_error(
              waves.compute_cell_variance(26, -15) / waves.compute_cell_variance(52, -30), 16) <
          0.05);

    sandbox.write_file("data/sea.toml",
                       "[sea]\nspectrum = 'measured'\nfile = 'buoy.data_spec'\ndirection = 5\n");
    CHECK(contains(sandbox.run_checked("info data/sea.toml").err,
                   "sea.toml:4: sea.direction is not used"));
}

TEST_CASE("without direction files, the user's direction is used and the user is told") {
    Sandbox sandbox;
    sandbox.write_file("buoy.data_spec", make_realtime_file());
    const std::string keys =
        "tile.resolution=256 sea.spectrum=measured sea.file=buoy.data_spec sea.coming_from=45";
    CHECK(contains(sandbox.get_info(keys)["warnings"][0], "sea.direction"));
    CHECK(std::abs(BakedWaves(sandbox, keys, 500).get_bearing() - 45) < 8);
}

TEST_CASE("a refreshed file is another sea, and a moved one is not") {
    const Sandbox sandbox;
    const std::string command =
        "empty.toml -o out -r 16 -f 1 --set sea.spectrum=measured --set sea.file=";
    sandbox.write_file("a.data_spec", make_realtime_file());
    sandbox.write_file("b.data_spec", make_realtime_file());
    sandbox.run_checked(command + sandbox.get_path("a.data_spec").string());
    for (const auto& file : sandbox.read_directory("out")) {
        CHECK_FALSE(contains(file.second, sandbox.get_path("").string()));
    }
    sandbox.run_checked(command + "b.data_spec");

    std::string revised = make_realtime_file();
    sandbox.write_file("b.data_spec", revised.replace(revised.find("6.000"), 5, "6.001"));
    CHECK(contains(sandbox.run(command + "b.data_spec").err, "other contents of sea.file"));
    sandbox.write_file("b.data_spec", make_realtime_file() + make_realtime_row("2021 03 04 07 40"));
    CHECK(contains(sandbox.run(command + "b.data_spec").err,
                   "pin it: --set sea.record=2021-03-04T06:40:00Z"));
}

}  // namespace test
