#include <numeric>

#include "support/reference.hpp"

namespace test {

namespace {

// The mean of frames far enough apart to be independent.
double measure_mean_cover(Sandbox& sandbox, const std::string& keys,
                          const std::string& sequence = "foam") {
    const std::string directory =
        sandbox.bake("tile.resolution=64 " + keys, "-f 0-1099x100 --maps foam");
    double sum = 0;
    for (int frame = 0; frame < 1100; frame += 100) {
        const Plane foam = sandbox.read_frame(directory, frame, sequence)[0];
        CHECK(std::ranges::min(foam.values) >= 0);
        CHECK(foam.get_peak() <= 1);
        sum += foam.get_mean();
    }
    return sum / 11;
}

Plane downsample(const Plane& plane, int factor) {
    const int size = plane.size / factor;
    Plane small{size, std::vector<double>(1UL * size * size)};
    for (int i = 0; i < plane.size * plane.size; ++i) {
        small.values[i / plane.size / factor * size + i % plane.size / factor] +=
            plane.values[i] / (factor * factor);
    }
    return small;
}

// The direction along which a layer changes least over a few texels, in degrees from 0 to 180.
double measure_grain(const Plane& layer) {
    const Plane soft = downsample(layer, 2);
    Complex sum;
    for (int i = 0; i < soft.size * soft.size; ++i) {
        const int x = i % soft.size;
        const int y = i / soft.size;
        // Scharr's gradient, which favours no direction.
        Complex gradient;
        for (const int side : {-1, 0, 1}) {
            gradient +=
                (side == 0 ? 10.0 : 3.0) * Complex(soft(x + 1, y + side) - soft(x - 1, y + side),
                                                   soft(x + side, y - 1) - soft(x + side, y + 1));
        }
        sum -= gradient * gradient;
    }
    return std::fmod(std::arg(sum) * 90 / pi + 180, 180);
}

// The width of the round patch, in texels, than which half of the foam lies in smaller ones.
double measure_median_patch(const Plane& foam) {
    std::vector<double> areas;
    std::vector<bool> seen(foam.values.size());
    for (int start = 0; start < foam.size * foam.size; ++start) {
        double area = 0;
        for (std::vector<int> next{start}; !next.empty();) {
            const int i = next.back();
            next.pop_back();
            if (seen[i] || foam.values[i] < 0.1) continue;
            seen[i] = true;
            ++area;
            for (const int step : {1, -1, foam.size, -foam.size})
                next.push_back((i + step) & (foam.size * foam.size - 1));
        }
        if (area > 0) areas.push_back(area);
    }
    std::ranges::sort(areas);
    double left = std::accumulate(areas.begin(), areas.end(), 0.0) / 2;
    return std::sqrt(
        4 / pi * *std::ranges::find_if(areas, [&](double area) { return (left -= area) <= 0; }));
}

}  // namespace

TEST_CASE("the lace tiles, its ranks are even, and its web holds together") {
    Sandbox sandbox;
    const std::string directory = sandbox.bake("tile.resolution=16", "-f 1 --maps foam");
    const Pixels lace = read_exr(sandbox.get_path(directory + "/ocean.lace.exr"));
    for (const Plane& ranks : lace) {
        for (const double fraction : {0.05, 0.3, 0.8}) {
            const auto below =
                std::ranges::count_if(ranks.values, [&](double r) { return r < fraction; });
            CHECK(compute_relative_error(1.0 * below / ranks.values.size(), fraction) < 0.02);
        }
        const auto step_before = [&](int line) {
            double sum = 0;
            for (int i = 0; i < ranks.size; ++i) {
                sum += std::abs(ranks(line, i) - ranks(line - 1, i)) +
                       std::abs(ranks(i, line) - ranks(i, line - 1));
            }
            return sum;
        };
        CHECK(step_before(0) < 1.3 * step_before(ranks.size / 3));
    }
    // Noise would be in flakes, where the web is threads that join up.
    const auto densest_part = [](Plane ranks) {
        for (double& value : ranks.values) value = value < 0.35 ? 1 : 0;
        return measure_median_patch(ranks);
    };
    CHECK(densest_part(lace[1]) > 2 * densest_part(lace[2]));
}

TEST_CASE("cover follows Monahan's law" * many_bakes) {
    Sandbox sandbox;
    for (const double wind : {7, 11, 14}) {
        for (const char* spectrum : {"phillips", "jonswap"}) {
            const double cover = measure_mean_cover(
                sandbox, fmt::format("sea.wind_speed={} tile.size={} sea.spectrum={}", wind,
                                     3 * wind * wind, spectrum));
            MESSAGE(wind, " m/s: ", cover / (3.84e-6 * std::pow(wind, 3.41)), " of Monahan's");
            CHECK(compute_relative_error(cover, 3.84e-6 * std::pow(wind, 3.41)) < 0.15);
        }
    }
}

TEST_CASE("foam.coverage sets the cover, whatever the other keys" * many_bakes) {
    Sandbox sandbox;
    for (const char* keys :
         {"sea.choppiness=0", "foam.lifetime=0", "foam.lifetime=8", "foam.size=2.5",
          "foam.streaks=0.6", "foam.streaks=1", "time.loop_frames=250",
          "time.loop_frames=60 foam.streaks=0.5", "sea.spectrum=none swell.1.period=7"}) {
        const double cover =
            measure_mean_cover(sandbox, fmt::format("tile.size=250 foam.coverage=0.05 {}", keys));
        MESSAGE(std::string(keys), ": ", cover / 0.05);
        CHECK(compute_relative_error(cover, 0.05) < 0.15);
    }
    CHECK(compute_relative_error(measure_mean_cover(sandbox, "tile.size=200 foam.coverage=0.6"),
                                 0.6) < 0.1);
    CHECK(sandbox.bake_frame("tile.resolution=64 foam.coverage=1", 1, "foam")[0].get_mean() >
          0.999);
    CHECK(sandbox.bake_frame("tile.resolution=64 foam.coverage=0", 1, "foam")[0].get_peak() == 0);
    CHECK(sandbox.bake_frame("tile.resolution=64 sea.spectrum=none swell.1.height=3", 1, "foam")[0]
              .get_peak() == 0);
}

TEST_CASE("the largest cascade that can show whitecaps has them, at any resolution") {
    Sandbox sandbox;
    CHECK(compute_relative_error(
              measure_mean_cover(sandbox, "foam.coverage=0.1 tile.size=[5000,230,31]", "foam_c1"),
              0.1) < 0.15);
    for (const char* side : {"16", "4096"}) {
        const Json info = sandbox.get_info(fmt::format(
            "tile.size=[5000,230,31] output.maps=foam,whitecaps,spray tile.resolution={}", side));
        REQUIRE(info["sequences"].size() == 3);
        for (const Json& sequence : info["sequences"]) CHECK(sequence["cascade"] == 1);
    }
}

TEST_CASE("in a storm, whitecaps level off and streaks spread, as Holthuijsen measured" *
          many_bakes) {
    Sandbox sandbox;
    for (const auto& [wind, least, most] :
         {std::tuple(20, 0.06, 0.3), {30, 0.33, 0.6}, {40, 0.9, 1.0}}) {
        const std::string directory = sandbox.bake(
            fmt::format("sea.spectrum=jonswap sea.fetch=3e5 sea.wind_speed={} tile.size=1500",
                        wind),
            "-f 1,900,1800 --maps whitecaps");
        double white = 0;
        double streaked = 0;
        for (const int frame : {1, 900, 1800}) {
            const Pixels parts = sandbox.read_frame(directory, frame, "whitecaps");
            white += (parts[0].get_mean() + parts[1].get_mean()) / 3;
            for (const double value : parts[2].values)
                streaked +=
                    (value > 0.05 ? 1.0 : 0.0) / 3 / static_cast<double>(parts[2].values.size());
        }
        MESSAGE(wind, " m/s: whitecaps ", white, ", streaked ", streaked);
        CHECK(std::abs(white - 0.045) < 0.006);
        CHECK((least <= streaked && streaked <= most));
    }
}

TEST_CASE(
    "in a gale, streaks lie along the wind and fronts across it; in a breeze there are no "
    "streaks") {
    Sandbox sandbox;
    for (const double wind : {0, 63, 140}) {
        const std::string directory = sandbox.bake(
            fmt::format("sea.spectrum=jonswap sea.wind_speed=21 tile.size=600 sea.direction={}",
                        wind),
            "-f 1 --maps foam,whitecaps");
        const Pixels layers = sandbox.read_frame(directory, 1, "whitecaps");
        const Plane foam = sandbox.read_frame(directory, 1, "foam")[0];
        MESSAGE("streaks at ", measure_grain(layers[2]), ", fronts at ", measure_grain(layers[0]),
                "; breaking ", layers[0].get_mean() / foam.get_mean(), ", streaks ",
                layers[2].get_mean() / foam.get_mean());
        CHECK(std::abs(std::remainder(measure_grain(layers[2]) - wind, 180)) < 1);
        CHECK(std::abs(std::remainder(measure_grain(layers[0]) - wind - 90, 180)) < 1.5);
        CHECK((layers[0].get_mean() > 0.05 * foam.get_mean() &&
               layers[0].get_mean() < 0.3 * foam.get_mean()));
        CHECK((foam - layers[0] - layers[1] - layers[2]).get_peak() < 1e-6);
    }
    CHECK(sandbox.bake_frame("sea.wind_speed=8 tile.resolution=64", 1, "whitecaps")[2].get_peak() ==
          0);
    const Pixels veered = sandbox.bake_frame(
        "sea.spectrum=jonswap sea.wind_speed=21 tile.size=600 sea.direction={0=0,2000=104}", 1000,
        "whitecaps");
    CHECK(std::abs(measure_grain(veered[2]) - 52) < 10);
}

TEST_CASE("film-ocean's whitecaps are small, and foam.size scales them" * many_bakes) {
    const Sandbox sandbox;
    sandbox.run_checked("film-ocean -o usual -f 1 --maps foam");
    sandbox.run_checked("film-ocean -o large -f 1 --maps foam --set foam.size=3");
    const double usual =
        measure_median_patch(sandbox.read_frame("usual", 1, "foam_c0")[0]) * 800 / 1024;
    MESSAGE("half of the area is in patches under ", usual, " m");
    CHECK(usual < 8);
    CHECK(measure_median_patch(sandbox.read_frame("large", 1, "foam_c0")[0]) * 800 / 1024 >
          1.5 * usual);
}

TEST_CASE("frame 131 has the same bytes alone as in a sequence" * many_bakes) {
    Sandbox sandbox;
    for (const char* timing :
         {"", "time.fps=24000/1001 time.offset=-4.01", "time.loop_frames=50", "time.speed=9"}) {
        const std::string keys = fmt::format(
            "tile.size=200 tile.resolution=64 sea.wind_speed=16 foam.lifetime=1 {}", timing);
        const std::string alone = sandbox.bake(keys, "-f 131 --maps foam");
        CHECK(sandbox.read_frame(alone, 131, "foam")[0].get_mean() > 0.005);
        CHECK(
            (sandbox.read_file(alone + "/foam.0131.exr") ==
             sandbox.read_file(sandbox.bake(keys, "-f 1-140x2 --maps foam,whitecaps --threads 1") +
                               "/foam.0131.exr")));
    }
}

TEST_CASE("the same instant has the same foam at 24 and 60 fps") {
    Sandbox sandbox;
    const Plane film = sandbox.bake_frame("tile.resolution=256 sea.wind_speed=14", 50, "foam")[0];
    const Plane video =
        sandbox.bake_frame("tile.resolution=256 sea.wind_speed=14 time.fps=60", 125, "foam")[0];
    CHECK((film - video).get_rms() < 1e-5 * film.get_rms());
}

TEST_CASE(
    "foam is born on compressed crests, is gone after its lifetime, and loops without a jump" *
    many_bakes) {
    Sandbox sandbox;
    const std::string directory = sandbox.bake(
        "tile.size=200 tile.resolution=256 sea.spectrum=jonswap sea.wind_speed=11 "
        "time.loop_frames=120 foam.lifetime=1",
        "-f 1-121 --maps whitecaps,jacobian,displacement");
    std::vector<double> changes;
    std::vector<int> ages(256UL * 256, -1000);
    int oldest = 0;
    Plane before = sandbox.read_frame(directory, 1, "whitecaps")[1];
    for (int frame = 2; frame <= 121; ++frame) {
        const Plane patches = sandbox.read_frame(directory, frame, "whitecaps")[1];
        const Plane change = patches - before;
        changes.push_back(change.get_rms());
        for (std::size_t i = 0; i < ages.size(); ++i) {
            ages[i] = change.values[i] > 0 || patches.values[i] == 0 ? 0 : ages[i] + 1;
            oldest = std::max(oldest, ages[i]);
        }
        before = patches;
    }
    CHECK(changes.back() < 1.25 * (changes.front() + changes[117]) / 2);
    CHECK(changes.front() < 1.25 * (changes.back() + changes[1]) / 2);
    CHECK(sandbox.read_frame(directory, 1, "whitecaps") ==
          sandbox.read_frame(directory, 121, "whitecaps"));
    MESSAGE("the longest fade takes ", oldest, " frames");
    CHECK((oldest > 16 && oldest < 36));

    const Plane fronts = sandbox.read_frame(directory, 31, "whitecaps")[0];
    const auto under_fronts = [&](const Plane& plane) {
        return std::inner_product(plane.values.begin(), plane.values.end(), fronts.values.begin(),
                                  0.0) /
               fronts.get_mean() / 65536;
    };
    CHECK(under_fronts(sandbox.read_frame(directory, 31, "jacobian")[0]) < 0.85);
    CHECK(under_fronts(sandbox.read_frame(directory, 31)[2]) >
          sandbox.read_frame(directory, 31)[2].get_rms());
}

TEST_CASE("a finer map has the same patches, with more structure" * many_bakes) {
    Sandbox sandbox;
    const auto at = [&](int side) {
        return sandbox.bake_frame(fmt::format("tile.resolution={} sea.wind_speed=14", side), 1,
                                  "foam")[0];
    };
    const Plane coarse = at(512);
    const Plane fine = at(1024);
    CHECK((coarse - downsample(fine, 2)).get_peak() < 1e-5);
    CHECK(fine.get_rms() > 1.02 * coarse.get_rms());

    const Plane finest = at(2048);
    MESSAGE("correlation: ", compute_correlation(fine, downsample(finest, 2)));
    CHECK(compute_correlation(fine, downsample(finest, 2)) > 0.95);
    CHECK(compute_relative_error(finest.get_mean(), fine.get_mean()) < 0.05);
}

}  // namespace test
