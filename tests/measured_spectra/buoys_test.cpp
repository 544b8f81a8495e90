// Real files, where they are at hand.
#include "support/reference.hpp"

namespace test {

TEST_CASE("real records bake with their height, period and direction") {
    const fs::path directory = fs::absolute("../shared/data/spectra");
    if (!fs::exists(directory)) skip_suite("the sample files are not in " + directory.string());
    Sandbox sandbox;
    for (const auto& [file, time, height, period, from, size] :
         {std::tuple("41010.data_spec", "2020-06-08T03:50", 1.119, 5.6, 159, 700),
          {"41010.data_spec", "2020-06-02T10:50", 2.051, 7.7, 58, 700},
          {"swanfile.spec", "2016-10-12T00:00", 2.762, 15.3, 264, 1500},
          {"P1.SP1", "auto", 1.602, 10.9, 299, 900},
          {"P1.SP2", "auto", 1.602, 10.9, 299, 900},
          {"ww3station.spec", "2022-09-12T06:00", 1.157, 13.6, 114, 1100},
          {"triaxys-converted.spec", "auto", 3.413, 11.1, 231, 900},
          {"nan-marker.spec", "auto", 1.004, 6.7, 270, 700}}) {
        const std::string keys =
            fmt::format("tile.resolution=1024 sea.spectrum=measured sea.file={} sea.record={}",
                        (directory / file).string(), time);
        const BakedWaves waves(sandbox, keys, size);
        const std::string found = fmt::format("{}: {:.3f} m from {:.1f}", file,
                                              waves.get_significant_height(), waves.get_bearing());
        MESSAGE(found);
        CHECK(compute_relative_error(waves.get_significant_height(), height) < 0.015);
        CHECK(std::abs(waves.get_bearing() - from) < 7);
        const Json state = sandbox.get_info(keys)["sea_state"];
        CHECK(compute_relative_error(state["peak_period"], period) < 0.02);
        CHECK(compute_relative_error(state["significant_height"], height) < 0.01);
        CHECK(std::abs(state["coming_from"].get<double>() - from) < 3);
    }
    const Json historical =
        sandbox.get_info("sea.spectrum=measured sea.record=2019-02-06T00:40 sea.file=" +
                         (directory / "41010w2019part.txt.gz").string());
    CHECK(historical["warnings"].empty());
    CHECK(std::abs(historical["sea_state"]["coming_from"].get<double>() - 28) < 5);
}

}  // namespace test
