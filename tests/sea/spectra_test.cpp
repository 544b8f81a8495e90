// Baked waves, cell by cell, against each published spectrum and spreading.
#include "support/reference.hpp"

namespace test {

namespace {

using Curve = std::function<double(double)>;
using Shape = std::function<double(double omega, double theta)>;

Curve make_dispersion(double depth = 1e9, double tension = 0) {
    return [=](double k) {
        return std::sqrt((g * k + tension * k * k * k / 1000) * std::tanh(k * depth));
    };
}

Curve jonswap(double alpha, double peak, double gamma) {
    return [=](double omega) {
        const double sigma = omega < peak ? 0.07 : 0.09;
        return alpha * g * g / std::pow(omega, 5) * std::exp(-1.25 * std::pow(peak / omega, 4)) *
               std::pow(gamma,
                        std::exp(-std::pow(omega - peak, 2) / (2 * std::pow(sigma * peak, 2))));
    };
}

double make_half_cosine(double theta, double s) {
    return std::pow(std::abs(std::cos(theta / 2)), 2 * s);
}

double thirty_degrees(double /*omega*/, double theta) {
    return make_half_cosine(theta, 2 / std::pow(pi / 6, 2) - 1);
}

// F = S D (d omega / dk) / k, with D normalised and the derivative taken numerically.
Density make_density(const Curve& spectrum, const Shape& shape,
                     const Curve& omega = make_dispersion()) {
    return [=](double kx, double ky) {
        const double k = std::hypot(kx, ky);
        double integral = 0;
        for (int i = 0; i < 120; ++i) {
            integral += shape(omega(k), (i + 0.5) * pi / 120) * 2 * pi / 120;
        }
        return spectrum(omega(k)) * shape(omega(k), std::atan2(ky, kx)) / integral *
               (omega(k * 1.0001) - omega(k * 0.9999)) / (0.0002 * k) / k;
    };
}

void check_cells(const BakedWaves& waves, const Density& density, double size) {
    for (const auto& [m, n] :
         {std::pair(6, 1), {8, -3}, {10, 2}, {12, 9}, {17, -5}, {25, 14}, {40, -21}, {60, 7}}) {
        const std::string cell = fmt::format("cell {}, {}", m, n);
        CHECK_MESSAGE(compute_relative_error(waves.compute_cell_variance(m, n),
                                             compute_cell_variance(density, m, n, size)) < 0.002,
                      cell);
    }
}

}  // namespace

TEST_CASE("each spectrum gives each cell the variance of its formula") {
    Sandbox sandbox;
    const std::string keys =
        "tile.resolution=256 sea.spreading=cos-2s sea.wind_speed=12 sea.fetch=60000 ";
    const double fetch = g * 60000 / 144;
    const Curve young =
        jonswap(0.076 * std::pow(fetch, -0.22), 7 * pi * g / 12 * std::pow(fetch, -0.33), 3.3);

    check_cells(BakedWaves(sandbox, keys + "sea.spectrum=pierson-moskowitz", 900),
                make_density(jonswap(0.0081, 0.877 * g / (1.026 * 12), 1), thirty_degrees), 900);
    check_cells(BakedWaves(sandbox, keys + "sea.spectrum=jonswap", 400),
                make_density(young, thirty_degrees), 400);

    const Curve shallow = make_dispersion(5, 8);
    const Density plain = make_density(young, thirty_degrees, shallow);
    const auto tma = [&](double kx, double ky) {
        const double kd = 5 * std::hypot(kx, ky);
        return plain(kx, ky) * std::pow(std::tanh(kd), 2) / (1 + 2 * kd / std::sinh(2 * kd));
    };
    check_cells(BakedWaves(sandbox, keys + "sea.spectrum=tma sea.depth=5 sea.surface_tension=8",
                           300, shallow),
                tma, 300);
}

TEST_CASE("each spreading has its formula, elongated or not, and leaves the energy unchanged") {
    const double peak = 0.877 * g / (1.026 * 12);
    const double ratio = 12 * peak / g;
    const std::map<std::string, Shape> shapes{
        {"cos2", [](double, double theta) { return std::pow(std::max(std::cos(theta), 0.0), 2); }},
        {"cos-2s", thirty_degrees},
        {"mitsuyasu",
         [=](double omega, double theta) {
             return make_half_cosine(theta, 11.5 * std::pow(ratio, -2.5) *
                                                std::pow(omega / peak, omega < peak ? 5 : -2.5));
         }},
        {"hasselmann",
         [=](double omega, double theta) {
             const double x = omega / peak;
             return make_half_cosine(theta,
                                     x < 1 ? 6.97 * std::pow(x, 4.06)
                                           : 9.77 * std::pow(x, -2.33 - 1.45 * (ratio - 1.17)));
         }},
        {"donelan-banner", [=](double omega, double theta) {
             const double x = std::max(omega / peak, 0.56);
             double beta = x < 0.95 ? 2.61 * std::pow(x, 1.3) : 2.28 * std::pow(x, -1.3);
             if (x > 1.6) beta = std::pow(10, -0.4 + 0.8393 * std::exp(-0.567 * std::log(x * x)));
             return std::pow(std::cosh(beta * theta), -2);
         }}};
    Sandbox sandbox;
    for (const auto& named : shapes) {
        for (const double elongation : {0.0, 0.8}) {
            const std::string keys =
                fmt::format("sea.spreading={} sea.elongation={}", named.first, elongation);
            CAPTURE(keys);
            const BakedWaves waves(
                sandbox,
                keys + " tile.resolution=256 sea.spectrum=pierson-moskowitz sea.wind_speed=12",
                900);
            const auto shape = [&](double omega, double theta) {
                return named.second(omega, theta) *
                       make_half_cosine(theta,
                                        16 * std::tanh(peak / omega) * elongation * elongation);
            };
            check_cells(waves, make_density(jonswap(0.0081, peak, 1), shape), 900);

            double variance = 0;
            for (int m = -64; m <= 64; ++m) {
                for (int n = -64; n <= 64; ++n) {
                    if (const double r = std::hypot(m, n); r > 0 && r < 64) {
                        variance += waves.compute_cell_variance(m, n);
                    }
                }
            }
            const double cut = std::sqrt(g * 64 * 2 * pi / 900);
            CHECK(compute_relative_error(variance, 0.0081 * g * g / (5 * std::pow(peak, 4)) *
                                                       std::exp(-1.25 * std::pow(peak / cut, 4))) <
                  0.003);
        }
    }
}

TEST_CASE("an asked height is baked for any seed, also for a swell that covers a few cells") {
    Sandbox sandbox;
    for (const int seed : {1, 2, 3, 4, 5}) {
        const std::string keys = fmt::format("tile.resolution=256 seed={} ", seed);
        const BakedWaves swell(sandbox,
                               keys +
                                   "sea.spectrum=none swell.1.height=2 swell.1.period=12 "
                                   "swell.1.spread=1 swell.1.gamma=20 swell.1.coming_from=250",
                               800);
        CHECK(compute_relative_error(swell.get_significant_height(), 2) < 0.005);
        CHECK(std::abs(swell.get_bearing() - 250) < 8);
        const char* spectrum = std::array{"phillips", "pierson-moskowitz", "jonswap"}.at(seed % 3);
        const BakedWaves both(
            sandbox,
            keys + fmt::format("sea.spectrum={} sea.height=2.4 sea.period=8 swell.1.height=1.8",
                               spectrum),
            600);
        CHECK(compute_relative_error(both.get_significant_height(), 3) < 0.005);
    }
}

TEST_CASE("energy too short for the texels is lost with a warning, not moved") {
    Sandbox sandbox;
    const std::string keys = "sea.spectrum=jonswap sea.height=0.5 sea.period=3 tile.resolution=";
    const Json coarse = sandbox.get_info(keys + "128");
    CHECK(coarse["sea_state"]["energy_held"] < 0.9);
    CHECK(compute_relative_error(BakedWaves(sandbox, keys + "128", 512).get_significant_height(),
                                 coarse["sea_state"]["baked_height"]) < 0.002);
    CHECK(contains(coarse["warnings"][0], "tile.resolution to 512"));
    CHECK(sandbox.get_info(keys + "512")["warnings"].empty());
    CHECK(contains(sandbox.get_info("tile.size=100")["warnings"][0], "tile.size to 220"));
    CHECK(sandbox.get_info("tile.size=220")["warnings"].empty());
}

TEST_CASE("height and period each leave the other to the wind") {
    const Sandbox sandbox;
    for (const std::string spectrum : {"phillips", "pierson-moskowitz", "jonswap"}) {
        const Json wind = sandbox.get_info("sea.spectrum=" + spectrum)["sea_state"];
        const Json by_period =
            sandbox.get_info("sea.period=9 sea.spectrum=" + spectrum)["sea_state"];
        const Json by_height =
            sandbox.get_info("sea.height=1 sea.spectrum=" + spectrum)["sea_state"];
        CHECK(compute_relative_error(by_period["peak_period"], 9) < 0.005);
        CHECK(compute_relative_error(by_period["significant_height"], wind["significant_height"]) <
              0.002);
        CHECK(compute_relative_error(by_height["peak_period"], wind["peak_period"]) < 0.005);
        CHECK(by_height["significant_height"] == 1);
    }
    CHECK(compute_relative_error(
              sandbox.get_info("sea.spectrum=pierson-moskowitz")["sea_state"]["significant_height"],
              0.21 * 10.26 * 10.26 / g) < 0.005);
    CHECK(compute_relative_error(
              sandbox.get_info(
                  "sea.spectrum=jonswap sea.fetch=1e8")["sea_state"]["significant_height"],
              0.21 * 100 / g) < 0.2);
}

TEST_CASE("over a shallow bed too, a period leaves the height to the wind") {
    Sandbox sandbox;
    for (const std::string spectrum : {"tma", "jonswap", "phillips"}) {
        const std::string keys = "tile.resolution=256 sea.depth=5 sea.spectrum=" + spectrum;
        const double height = sandbox.get_info(keys)["sea_state"]["significant_height"];
        CHECK(compute_relative_error(
                  sandbox.get_info(keys + " sea.period=12")["sea_state"]["significant_height"],
                  height) < 0.002);
        CHECK(compute_relative_error(
                  BakedWaves(sandbox, keys + " sea.period=12", 1000, make_dispersion(5))
                      .get_significant_height(),
                  height) < 0.05);
    }
}

TEST_CASE("in shallow water, waves have the finite-depth speed and orbits") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.resolution=64 sea.depth=3 sea.wind_speed=20", "-f 0,6");
    const Pixels start = sandbox.read_frame(directory, 0);
    const Modes before(start[2]);
    const Modes sideways(start[0]);
    const Modes after(sandbox.read_frame(directory, 6)[2]);
    for (const int m : {3, 8, 15}) {
        const double k = 2 * pi * m / 512;
        CHECK(compute_relative_error(-std::arg(after(m, 0) / before(m, 0)) * 4,
                                     make_dispersion(3)(k)) < 1e-4);
        CHECK(compute_relative_error((sideways(m, 0) / before(m, 0)).imag(),
                                     std::min(1 / std::tanh(3 * k), 4.0)) < 1e-4);
    }
}

TEST_CASE("band-passes that meet add up to the whole spectrum") {
    Sandbox sandbox;
    const BakedWaves complete(sandbox, "tile.resolution=64", 512);
    const BakedWaves longer(sandbox, "tile.resolution=64 sea.min_wavelength=60", 512);
    const BakedWaves shorter(sandbox, "tile.resolution=64 sea.max_wavelength=60", 512);
    for (int m = 5; m < 16; ++m) {
        CHECK(compute_relative_error(
                  longer.compute_cell_variance(m, 1) + shorter.compute_cell_variance(m, 1),
                  complete.compute_cell_variance(m, 1)) < 1e-4);
    }
    CHECK(longer.compute_cell_variance(12, 1) < 1e-8 * complete.compute_cell_variance(12, 1));
    CHECK(shorter.compute_cell_variance(5, 1) < 1e-8 * complete.compute_cell_variance(5, 1));
}

TEST_CASE("cascades add up to the one spectrum, band by band") {
    Sandbox sandbox;
    const std::vector<double> sizes{1200, 97, 8.3};
    const std::string directory = sandbox.bake("tile.resolution=256 tile.size=[1200,97,8.3]");
    // Soft bands, since a hard edge would cut through the coarse cells of a small tile.
    const std::vector<double> centres{0.1, 0.26, 0.8, 3, 12};
    const auto band = [](double k, double centre) {
        return std::exp(-std::pow(std::log(k / centre) / 0.5, 2));
    };
    std::vector<double> found(centres.size());
    for (int cascade = 0; cascade < 3; ++cascade) {
        const Modes modes(
            sandbox.read_frame(directory, 1, fmt::format("displacement_c{}", cascade))[2]);
        for (int m = 1; m < 128; ++m) {
            for (int n = -127; n < 128; ++n) {
                const double variance =
                    4 * std::norm(modes(m, n)) / std::norm(xi(m, n, 1, cascade));
                for (std::size_t i = 0; i < centres.size(); ++i) {
                    found[i] +=
                        variance * band(2 * pi * std::hypot(m, n) / sizes[cascade], centres[i]);
                }
            }
        }
    }
    for (std::size_t i = 0; i < centres.size(); ++i) {
        double exact = 0;
        for (int step = 0; step < 1200; ++step) {
            const double k = 0.005 * std::exp(0.01 * step);
            exact += 0.0081 / 2 * std::exp(-std::pow(g / (100 * k), 2)) / (k * k) * 0.01 *
                     band(k, centres[i]);
        }
        CHECK(compute_relative_error(found[i], exact) < 0.015);
    }
}

TEST_CASE("cascades that leave a gap or repeat together get sizes that do neither") {
    const Sandbox sandbox;
    for (const auto& [sizes, error_case] :
         {std::pair("[1000,7]", "gap"), {"[1000,250,50]", "repeat together"}}) {
        const std::string warning =
            sandbox.get_info(fmt::format("tile.size={}", sizes))["warnings"][0];
        CHECK(contains(warning, error_case));
        std::string proposal =
            warning.substr(warning.find('['), warning.find(']') - warning.find('[') + 1);
        std::erase(proposal, ' ');
        CHECK(sandbox.get_info("tile.size=" + proposal)["warnings"].empty());
    }
}

TEST_CASE("info's slope, folding and bound agree with the baked maps") {
    Sandbox sandbox;
    const std::string keys = "tile.resolution=256 tile.size=300 sea.spectrum=jonswap ";
    const Json info = sandbox.get_info(keys);
    const Json& state = info["sea_state"];
    const Pixels sea = sandbox.bake_frame(keys);
    const double slope = std::pow(differentiate(sea[2], 0, 300).get_rms(), 2) +
                         std::pow(differentiate(sea[2], 1, 300).get_rms(), 2);
    CHECK(compute_relative_error(state["baked_slope_variance"], slope) < 0.03);
    CHECK(compute_relative_error(state["unresolved_slope_variance"], 0.003 + 0.00512 * 10 - slope) <
          0.02);
    CHECK(sea[2].get_peak() < state["vertical_bound"]);
    CHECK(sea[2].get_peak() > 0.35 * state["vertical_bound"].get<double>());
    for (const double factor : {0.75, 1.3}) {
        const double choppiness = factor * state["folding_choppiness"].get<double>();
        const Plane jacobian = sandbox.bake_frame(
            keys + fmt::format("sea.choppiness={}", choppiness), 1, "jacobian")[0];
        CHECK((std::ranges::min(jacobian.values) < 0) == (factor > 1));
    }
}

TEST_CASE("no built-in preset warns, and those named for a wind force have its height") {
    const Sandbox sandbox;
    const std::map<std::string, double> beaufort{
        {"breeze", 1}, {"trade-wind", 2}, {"gale", 5.5}, {"storm", 9}};
    int count = 0;
    for (const auto& file : fs::directory_iterator("presets")) {
        const std::string name = file.path().stem();
        const ProcessResult result = sandbox.run_checked("info --json " + name);
        CHECK_MESSAGE(result.err.empty(), name, result.err);
        if (beaufort.contains(name)) {
            CHECK(compute_relative_error(Json::parse(result.out)["sea_state"]["baked_height"],
                                         beaufort.at(name)) < 0.01);
        }
        ++count;
    }
    CHECK(count == 14);
}

}  // namespace test
