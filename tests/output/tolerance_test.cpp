#include "support/program.hpp"

namespace test {

TEST_CASE("a tolerance bounds the error of the summed displacement, and makes files smaller") {
    const Sandbox sandbox;
    const std::string sea =
        "film-ocean -r 256 -f 3 --maps displacement,normal --set output.type=float --set "
        "output.units=cm";
    sandbox.run_checked(sea + " -o exact --set output.tolerance=0");
    const double height =
        Json::parse(sandbox.read_file("exact/ocean.json"))["sea_state"]["significant_height"];
    for (const double tolerance : {0.0002, 0.001, 0.007}) {
        sandbox.run_checked(
            fmt::format("{} -o rounded --overwrite --set output.tolerance={}", sea, tolerance));
        sandbox.run_checked("verify rounded");
        double variance = 0;
        for (const char* name : {"displacement_c0", "displacement_c1", "displacement_c2"}) {
            const Pixels exact = sandbox.read_frame("exact", 3, name);
            const Pixels rounded = sandbox.read_frame("rounded", 3, name);
            for (std::size_t c = 0; c < 3; ++c)
                variance += std::pow((exact[c] - rounded[c]).get_rms(), 2);
        }
        const double fraction = std::sqrt(variance) / 100 / height;
        MESSAGE("at a tolerance of ", tolerance, ": ", fraction, " of Hs");
        CHECK((fraction < tolerance && fraction > tolerance / 5));
        CHECK(sandbox.read_file("rounded/normal_c0.0003.exr").size() <
              sandbox.read_file("exact/normal_c0.0003.exr").size() * 3 / 4);
    }
    CHECK(contains(sandbox.run_expecting_error(2, sea + " -o exact"), "output.tolerance"));
}

}  // namespace test
