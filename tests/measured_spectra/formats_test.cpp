#include <random>
#include <regex>

#include "fuzz/inputs.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"

namespace test {

namespace {

std::string replace_text(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

Json get_sea_state(const Sandbox& sandbox, const std::string& text) {
    sandbox.write_file("waves.txt", text);
    return sandbox.get_info("sea.spectrum=measured sea.file=waves.txt")["sea_state"];
}

void check_sample(const Sandbox& sandbox, const std::string& text, double from = 60,
                  double variance = sample_variance) {
    CAPTURE(text);
    const Json state = get_sea_state(sandbox, text);
    CHECK(compute_relative_error(state["significant_height"], 4 * std::sqrt(variance)) < 0.005);
    CHECK(compute_relative_error(state["peak_period"], 1 / 0.14) < 0.01);
    CHECK(std::abs(state["coming_from"].get<double>() - from) < 1);
}

std::string get_error_message(const Sandbox& sandbox, const std::string& text,
                              const std::string& name = "waves.txt") {
    sandbox.write_file(name, text);
    return sandbox.run_expecting_error(
        2, "info phillips --set sea.spectrum=measured --set sea.file=" + name);
}

std::string make_table(const std::string& header,
                       const std::function<std::string(double, double)>& row) {
    std::string text = header;
    for (std::size_t i = 0; i < sample_energy.size(); ++i)
        text += row(sample_frequencies.at(i), sample_energy.at(i));
    return text;
}

}  // namespace

TEST_CASE("SWAN is read as its writers write it") {
    Sandbox sandbox;
    check_sample(sandbox, make_swan_1d_file());
    check_sample(sandbox, replace_text(make_swan_1d_file(), "NDIR", "CDIR"), 210);
    check_sample(sandbox, replace_text(replace_text(make_swan_1d_file(), "LOCATION 1\n", ""),
                                       "-99\\b", "NaN"));
    sandbox.write_file("waves.txt", make_swan_1d_file());
    const BakedWaves waves(sandbox, "sea.spectrum=measured sea.file=waves.txt tile.resolution=256",
                           900);
    const double along = waves.sum_variance([](double x, double y) {
        return (-0.866 * x - 0.5 * y) / std::hypot(x, y);
    }) / waves.sum_variance();
    CHECK(compute_relative_error(std::sqrt(2 * (1 - along)) * 180 / pi, 20) < 0.1);

    const std::string plain = replace_text(replace_text(make_swan_file(), "NODATA\nZERO\n", ""),
                                           " 3\n 0 0\n 1 0\n 2 0\n", " 1\n 0 0\n");
    check_sample(sandbox, plain);
    // A drifting buoy: more locations than spectra.
    check_sample(sandbox, replace_text(make_swan_file(), "NODATA\nZERO\n", ""));
    check_sample(sandbox,
                 replace_text(replace_text(plain, "-0.99E\\+02", "NaN"), " -99 ", " nan "));
    check_sample(sandbox, replace_text(replace_text(plain, " 8\n0.1\n", " 9\n0\n0.1\n"),
                                       "0.1E-02\n", "0.1E-02\n0 0 0 0 0 0 0 0 0 0 0 0\n"));
    check_sample(sandbox, replace_text(replace_text(plain, " 12\n150\n", " 13\n-210\n150\n"),
                                       "0 0 -99", "0 0 0 -99"));
    // Lobes either side that cancel, in fields that touch.
    check_sample(sandbox, replace_text(plain, "0 0 -99 (\\d+) 0 0\n0 0 0 0 0 0",
                                       "0 0 500 $1 500 0\n0 0-250-500-250 0"));

    double action = 0;
    for (std::size_t i = 0; i < sample_energy.size(); ++i)
        action += 0.02 * sample_energy.at(i) * 2 * pi * sample_frequencies.at(i);
    check_sample(sandbox, replace_text(plain, "VaDens", "AcDens"), 60, action);
}

TEST_CASE("a peak in the first bin has that bin's period") {
    const Sandbox sandbox;
    CHECK(
        compute_relative_error(
            get_sea_state(
                sandbox, "frequency_hz,density_m2_per_hz\n0.1,3\n0.15,1\n0.2,0.2\n")["peak_period"],
            10) < 0.01);
}

TEST_CASE("WAVEWATCH III is read, and a file cut short is named") {
    const Sandbox sandbox;
    check_sample(sandbox, make_ww3_file());
    CHECK(
        sandbox.get_info("sea.spectrum=measured sea.file=waves.txt")["settings"]["sea"]["record"] ==
        "2021-03-04T07:00:00Z");
    CHECK(
        contains(get_error_message(sandbox, make_ww3_file().substr(0, make_ww3_file().size() - 60)),
                 "the file ends"));
}

TEST_CASE("a table is read in any of its units, as spreadsheets save it") {
    const Sandbox sandbox;
    const std::string plain = make_table_file();
    for (const std::string& text :
         {plain, "\xEF\xBB\xBF" + replace_text(plain, "\n", "\r\n\r\n"),
          replace_text(plain, ",", "\t"), replace_text(plain, ",", "   "),
          replace_text(replace_text(plain, ",", ";"), "\\.", ","),
          replace_text(plain, "([^,\n]+)", "\"$1\""),
          "Energy density by frequency,,,\n,,,\n" + plain + ",,,\nFrom the harbour buoy,,,\n"}) {
        check_sample(sandbox, text);
    }
    check_sample(sandbox, make_table("Note;Direction to (°);Period [s];Energy (m²/Hz)\n",
                                     [](double f, double e) {
                                         return fmt::format("x;240;{};{}\n", 1 / f, e);
                                     }));
    check_sample(
        sandbox, make_table("omega (rad/s),S (m^2 s/rad),comingFromDeg\n", [](double f, double e) {
            return fmt::format("{},{:E},{}\n", 2 * pi * f, e / (2 * pi), e > 0 ? "60" : "NaN");
        }));
}

TEST_CASE("a table whose units are open is refused, and nothing is guessed") {
    const Sandbox sandbox;
    for (const auto& [from, to, message] : std::vector<std::array<const char*, 3>>{
             {"frequency_hz", "frequency",
              ":1: the column \"frequency\" leaves its unit open. Name it frequency_hz"},
             {"_m2_per_hz", " (m2 s)", "density_m2_s_per_rad"},
             {"_m2_per_hz", "_m2_per_hz_per_deg", "leaves its unit open"},
             {"direction_from_deg", "direction_deg", "its unit or its sense"},
             {"0\\.14,6", "0,14,6", ":4: the row has more cells"},
             {"0\\.14,6", "0.14,", ":4: expected a number under \"density_m2_per_hz\""},
             {"0\\.14", "#DIV/0!", ":4: expected a number"},
             {"0\\.14", "0.12", "has a row already"},
             {"^.*\n", "", "A table has a row of column names"}}) {
        const std::string output =
            get_error_message(sandbox, replace_text(make_table_file(), from, to));
        CHECK_MESSAGE(contains(output, message), output);
    }
}

TEST_CASE("other formats are named, with the command that converts them") {
    const Sandbox sandbox;
    CHECK(contains(get_error_message(sandbox, "CDF\1" + std::string(2'000'000, 'x')),
                   "wavespectra convert format 'waves.txt' ENGINE sea.spec swan"));
    CHECK(contains(get_error_message(sandbox, "\x89HDF\r\n"), "netCDF"));
    CHECK(contains(get_error_message(sandbox, "GRIB...."), "grib_to_netcdf"));
    CHECK(contains(get_error_message(sandbox, "TRIAXYS BUOY DATA REPORT\n"), " triaxys sea.spec"));
    CHECK(contains(get_error_message(sandbox, R"({"data": {"spotterId": "SPOT-1"}})"),
                   " spotter sea.spec"));
    CHECK(contains(get_error_message(sandbox, "10\n85.0\n", "buoy.SPT"), " datawell sea.spec"));
}

TEST_CASE("no damage to these formats gives a crash or a value that is not finite") {
    std::mt19937 random(3);
    const std::string alphabet = "0123456789-.,; \n\"eEnN";
    for (const std::string& complete : {make_swan_1d_file(), make_ww3_file(), make_table_file()}) {
        for (int round = 0; round < 60; ++round) {
            std::string text = complete;
            for (int edit = 0; edit <= round % 3; ++edit) {
                text.replace(random() % text.size(), random() % 4, random() % 3,
                             alphabet[random() % alphabet.size()]);
            }
            CHECK_MESSAGE(handles_input(text), text);
        }
    }
}

TEST_CASE("the tail fills a file's zeros only as far as its rounding could hide") {
    Sandbox sandbox;
    for (const auto& [zero, most] : {std::pair("0", 1e-6), {"0.00", 0.002}}) {
        sandbox.write_file(
            "line.csv",
            fmt::format("frequency_hz,density_m2_per_hz\n0.11,{0}\n0.12,25\n0.13,{0}\n", zero));
        const BakedWaves waves(sandbox,
                               "sea.spectrum=measured sea.file=line.csv tile.resolution=128", 1500);
        const double above = waves.sum_variance(
            [](double x, double y) { return std::sqrt(g * std::hypot(x, y)) > 2 * pi * 0.135; });
        CHECK(above / waves.sum_variance() < most);
    }
}

TEST_CASE("tables are read as NumPy, Welch's method and buoy networks write them") {
    const Sandbox sandbox;
    const auto rows = [](const char* header, const char* row) {
        return make_table(header,
                          [=](double f, double e) { return fmt::format(fmt::runtime(row), f, e); });
    };
    check_sample(sandbox,
                 rows("# frequency_hz density_m2_per_hz direction_from_deg\n", "{:e} {:e} 60\n"));
    check_sample(sandbox, rows("Frequency (Hz)  Density (m^2/Hz)  MWD\n", "{} {} 60\n"));
    check_sample(sandbox, rows("Frequency,Density,alpha1\n(Hz),(m^2/Hz),(deg)\n", "{},{},60\n"));
    check_sample(sandbox, rows("f_hz,S_m2_hz,Dmean (deg)\n0,9,1\n0.000625,9,1\n", "{},{},60\n"));
    check_sample(sandbox, rows("Station Name: X\nHs(m): 2  Tp(s): 7\n\n"
                               " freq   Band      energy   Dmean     a1       b1    Check\n"
                               "  Hz    width     m*m/Hz    deg                     factor\n",
                               "{:.4f}  0.02  {:.4f}  60  0.45  0.78  1.0\n"));
    check_sample(sandbox, replace_text(make_table_file(), "0\\.14,6,60", "0.14,6,999"));
    check_sample(sandbox, replace_text(make_swan_1d_file(), "^SWAN +1", "SWAN ****"));
    CHECK(compute_relative_error(
              get_sea_state(
                  sandbox,
                  "frequency_hz,density_m2_per_hz\n0.08,2\n0.10,6\n0.12,3\n0.14,999.00\n0.16,0.5\n")
                  ["significant_height"],
              2.06) < 0.005);

    CHECK(contains(
        get_error_message(sandbox, rows("frequency_hz,density_m2_per_hz,theta\n", "{},{},60\n")),
        "its sense"));
    CHECK(contains(get_error_message(
                       sandbox, rows("frequency_hz,density_m2_per_hz,a1,b1\n", "{},{},0.4,0.7\n")),
                   "a1 and b1"));
    CHECK(contains(get_error_message(sandbox, std::string("f hz,s\0\1", 8)), "binary"));
    sandbox.write_file("waves.txt",
                       rows("frequency_hz,density_m2_per_hz,Richtung\n", "{},{},60\n"));
    CHECK(contains(sandbox.get_info("sea.spectrum=measured sea.file=waves.txt")["warnings"].dump(),
                   "Richtung"));
}

TEST_CASE("the buoys whose files wavespectra cannot convert are read") {
    const Sandbox sandbox;
    check_sample(sandbox,
                 make_table("TRIAXYS BUOY DATA REPORT\nTYPE = NON-DIRECTIONAL SPECTRUM\nNUMBER OF "
                            "FREQUENCIES = 8\n",
                            [](double f, double e) { return fmt::format("{} {:E}\n", f, e); }),
                 270);
    check_sample(
        sandbox,
        make_table(fmt::format("# Columns [deg] = 0,60,... 300\n# Rows [Hz] = {}\n",
                               fmt::join(sample_frequencies, ",")),
                   [](double, double e) { return fmt::format("0,{},0,0,0,0\n", e * 3 / pi); }));
}

}  // namespace test
