#include <random>
#include <regex>

#include "fuzz/inputs.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"

namespace test {

namespace {

ocean::Record read_sample_record(const Sandbox& sandbox, const std::string& name,
                                 const char* time = "", int location = 1) {
    return ocean::read_record({sandbox.get_path(name), ocean::parse_utc(time), location});
}

std::string get_error_message(const std::string& text, const char* time = "", int location = 1) {
    const Sandbox sandbox;
    sandbox.write_file("file", text);
    try {
        read_sample_record(sandbox, "file", time, location);
    } catch (const ocean::InputError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace

TEST_CASE("every NDBC header form, packed or not and however it was saved, gives the same energy") {
    const Sandbox sandbox;
    const std::string realtime = make_realtime_file();
    const std::vector<std::pair<std::string, const char*>> files{
        {realtime, "2021-03-04 06:40"},
        {"\xEF\xBB\xBF" + std::regex_replace(realtime, std::regex("\n"), "\r\n\r\n"),
         "2021-03-04 06:40"},
        {std::regex_replace(std::regex_replace(realtime, std::regex(" "), "\t"), std::regex("\n"),
                            "\r"),
         "2021-03-04 06:40"},
        {make_realtime_row("2021 03 04 05 40"), "2021-03-04 05:40"},
        {make_historical_file("YY MM DD hh", "98 03 04 06"), "1998-03-04 06:00"},
        {make_historical_file("YYYY MM DD hh", "2001 03 04 06"), "2001-03-04 06:00"},
        {make_historical_file("YYYY MM DD hh mm", "2005 03 04 06 30"), "2005-03-04 06:30"},
        {make_historical_file("#YY  MM DD hh mm", "#yr mo dy hr mn\n2019 03 04 06 40"),
         "2019-03-04 06:40"}};
    for (const auto& [text, time] : files) {
        sandbox.write_file("file", text);
        sandbox.run_shell("gzip -c file > file.gz");
        for (const char* name : {"file", "file.gz"}) {
            const ocean::Record record = read_sample_record(sandbox, name);
            CHECK(record.time == ocean::parse_utc(time));
            CHECK(std::ranges::equal(record.energy, sample_energy));
            CHECK(std::ranges::equal(record.frequencies, sample_frequencies));
        }
    }
}

TEST_CASE("missing bins are bridged, and records that are all missing are passed over") {
    const Sandbox sandbox;
    sandbox.write_file(
        "file",
        "YY MM DD hh .1 .2 .3 .4\n98 01 01 00 1 999.00 3 MM\n98 01 01 01 999.00 999.00 "
        "999.00 999.00\n");
    const ocean::Record record = read_sample_record(sandbox, "file");
    CHECK(record.time == ocean::parse_utc("1998-01-01"));
    CHECK(compute_relative_error(record.energy[1], 2) < 1e-12);
    CHECK(record.energy[3] == 0);
}

TEST_CASE("the default record is the latest complete one, and an incomplete one is refused") {
    const std::string latest = "2021 03 04 06 40";
    const std::string earlier = make_realtime_row("2021 03 04 05 40");
    const std::string complete = make_realtime_row(latest);
    struct Case {
        std::string energy;
        const char* without;
        const char* reason;
    };
    for (const Case& example : std::vector<Case>{
             {complete.substr(0, complete.find(" 6.000")) + "\n", "", "truncated after 2 bins"},
             {std::regex_replace(complete, std::regex(R"( (6.0|2.5|1.0|0.4|0.1)00 )"), " 999.00 "),
              "", "bins are missing"},
             {complete, "swdir", "b.swdir lacks"},
             {complete, "swr2", "b.swr2 lacks"}}) {
        const Sandbox sandbox;
        sandbox.write_file("b.data_spec", example.energy + earlier);
        for (const std::string ending : {"swdir", "swdir2", "swr1", "swr2"}) {
            sandbox.write_file("b." + ending,
                               (ending == example.without ? "" : make_realtime_row(latest, 0.5)) +
                                   make_realtime_row("2021 03 04 05 40", 0.5));
        }
        const ocean::Record record = read_sample_record(sandbox, "b.data_spec");
        CHECK(record.time == ocean::parse_utc("2021-03-04 05:40"));
        CHECK(contains(record.warnings.at(0), example.reason));
        CHECK_THROWS_WITH_AS(read_sample_record(sandbox, "b.data_spec", "2021-03-04 06:40"),
                             doctest::Contains("nearest complete one: 2021-03-04T05:40:00Z"),
                             ocean::InputError);
    }
}

TEST_CASE("joined files are read by each one's own header") {
    const Sandbox sandbox;
    for (const char* second :
         {"#YY MM DD hh mm .2 .3 .4\n2019 01 01 00 30 4. 5. 6.\n",
          "\xEF\xBB\xBFYYYY MM DD hh .2 .3 .4 .5\n2019 01 01 00 4. 5. 6. 7.\n"}) {
        sandbox.write_file(
            "file", std::string("YYYY MM DD hh mm .1 .2 .3\n2005 01 01 00 00 1. 2. 3.\n") + second);
        CHECK(read_sample_record(sandbox, "file").frequencies[0] == 0.2);
        CHECK(read_sample_record(sandbox, "file").energy[0] == 4);
        CHECK(read_sample_record(sandbox, "file", "2005-01-01").frequencies[0] == 0.1);
    }
}

TEST_CASE("a ratio's scale follows from the file's format, whatever one value says") {
    const Sandbox sandbox;
    sandbox.write_file("b.data_spec", make_realtime_file());
    sandbox.write_file("b.swdir", make_realtime_file(60));
    std::string ratios = make_realtime_file(0.8);
    sandbox.write_file("b.swr1", ratios);
    const auto clean = read_sample_record(sandbox, "b.data_spec").directions;
    sandbox.write_file("b.swr1", ratios.replace(ratios.find("0.800"), 5, "1.010"));
    CHECK(read_sample_record(sandbox, "b.data_spec").directions[2] == clean[2]);

    for (const auto& [letter, value] : {std::pair('w', -1), {'d', 60}, {'j', 80}}) {
        sandbox.write_file(fmt::format("41010{}1998.txt", letter),
                           make_historical_file("YY MM DD hh", "98 03 04 06", value));
    }
    sandbox.write_file("41010j1998.txt",
                       sandbox.read_file("41010j1998.txt") + "98 03 04 05 1 1 1 1 1 1 1 1\n");
    sandbox.write_file("41010d1998.txt",
                       sandbox.read_file("41010d1998.txt") + "98 03 04 05 9 9 9 9 9 9 9 9\n");
    sandbox.write_file("41010w1998.txt",
                       sandbox.read_file("41010w1998.txt") + "98 03 04 05 1 1 1 1 1 1 1 1\n");
    CHECK(read_sample_record(sandbox, "41010w1998.txt").directions[2] == clean[2]);
    const auto even =
        read_sample_record(sandbox, "41010w1998.txt", "1998-03-04 05:00").directions[2];
    CHECK(std::ranges::max(even) < 1.05 * std::ranges::min(even));
}

TEST_CASE("a buoy's directions keep its Fourier terms, and are never negative") {
    const Sandbox sandbox;
    for (const auto& [letter, value] :
         {std::pair('w', -1), {'d', 60}, {'i', 75}, {'j', 80}, {'k', 55}}) {
        sandbox.write_file(fmt::format("4200A{}2019.TXT", letter),
                           make_historical_file("YY MM DD hh", "98 03 04 06", value));
    }
    const std::vector<double> weights = read_sample_record(sandbox, "4200Aw2019.TXT").directions[2];
    std::array<Complex, 3> terms{};
    for (int j = 0; j < ocean::sector_count; ++j) {
        CHECK(weights[j] > 0);
        for (int order = 0; order < 3; ++order) {
            terms.at(order) += std::polar(weights[j], order * 2 * pi * j / ocean::sector_count);
        }
    }
    CHECK(std::abs(terms[1] / terms[0] - std::polar(0.8, 210 * pi / 180)) < 0.002);
    CHECK(std::abs(terms[2] / terms[0] - std::polar(0.55, 2 * 195 * pi / 180)) < 0.002);
    CHECK_THROWS_WITH_AS(read_sample_record(sandbox, "4200Ad2019.TXT"),
                         doctest::Contains("holds directions"), ocean::InputError);
}

TEST_CASE("SWAN files give their place, time and direction convention") {
    const Sandbox sandbox;
    sandbox.write_file("nautical", make_swan_file());
    sandbox.write_file("cartesian", make_swan_file("CDIR", false));
    CHECK(read_sample_record(sandbox, "nautical", "", 3).time ==
          ocean::parse_utc("2021-03-04 09:00"));
    CHECK(compute_relative_error(
              read_sample_record(sandbox, "nautical", "2021-03-04 06:00", 3).energy[2], 6) < 1e-9);
    CHECK(compute_relative_error(
              ocean::tabulate_record(read_sample_record(sandbox, "nautical", "", 3)).direction,
              210) < 1e-6);
    CHECK(compute_relative_error(
              ocean::tabulate_record(read_sample_record(sandbox, "cartesian", "", 3)).direction,
              60) < 1e-6);
}

TEST_CASE("a wrong file, time or place gets its line and a cure") {
    const std::string realtime = make_realtime_file();
    const std::string swan = make_swan_file();
    CHECK(contains(get_error_message(realtime, "2021-03-04 06:00"),
                   "2021-03-04T05:40:00Z or 2021-03-04T06:40:00Z"));
    CHECK(contains(get_error_message(realtime, "", 2), "one location"));
    CHECK(contains(get_error_message(swan),
                   "location 1 is empty. Set sea.location to one that is not: 3"));
    CHECK(contains(get_error_message(swan, "", 4), "has 3 locations"));
    CHECK(contains(get_error_message("#YY MM DD hh mm WVHT SwH\n"),
                   "file:1: this is a buoy's summary"));
    CHECK(contains(get_error_message("hello\n"), "file:1: this is no spectrum"));
    CHECK(contains(get_error_message(make_realtime_file(0.5)), "holds directions"));
    CHECK(contains(get_error_message(
                       "YY MM DD hh .1 .2 .3 .4 .5 .6 .7 .8 .9\n98 01 01 00 9 8 7 6 5 4 3 2 1\n"),
                   "holds directions"));
    CHECK(contains(get_error_message(""), "file:1:"));
    CHECK(contains(get_error_message(swan.substr(0, swan.size() - 30), "", 3),
                   "file:78: the file ends"));
    CHECK(contains(get_error_message(std::regex_replace(realtime, std::regex("6.000"), "6,000")),
                   "file:2: expected a number and found \"6,000\""));
    for (std::size_t cut = 2; cut < 120; ++cut) {
        CHECK(
            contains(get_error_message(realtime.substr(0, realtime.size() - cut - 1)), "file:3:"));
    }
}

TEST_CASE("the readers survive random damage") {
    std::mt19937 random(7);
    const std::array<std::string, 10> pieces{" ",      "\n",   "-",   "0", "999",
                                             "1e-300", "9e11", "nan", "x", ","};
    for (const std::string& original :
         {make_realtime_file(), make_historical_file("YY MM DD hh", "98 03 04 06"),
          make_swan_file(), std::string("-10--1,5,10-20x2")}) {
        for (int trial = 0; trial < 300; ++trial) {
            std::string text = original;
            for (int edit = 0; edit <= trial % 3; ++edit) {
                text.replace(random() % text.size(), random() % 6,
                             pieces.at(random() % pieces.size()));
            }
            CHECK_MESSAGE(handles_input(text), text);
        }
    }
}

}  // namespace test
