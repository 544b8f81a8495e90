#include <random>
#include <regex>

#include "support/program.hpp"

namespace test {
namespace {

// A warning without its figures and its advice.
std::string strip_numbers(const std::string& warning) {
    static const std::regex numbers(R"(\. Set .*|, so it .*|[-+0-9.e%]*[0-9][-+0-9.e%]*)");
    return std::regex_replace(warning, numbers, "");
}

// Each alternative, as keys.
std::vector<std::string> parse_suggestions(const std::string& warning) {
    const std::size_t start = warning.find(". Set ");
    if (start == std::string::npos) return {};
    std::string advice = warning.substr(start + 6, warning.size() - start - 7);
    for (const auto& [words, sign] :
         {std::pair(", or ", "\n"), {", ", ","}, {" to ", "="}, {" and ", " "}}) {
        advice = std::regex_replace(advice, std::regex(words), sign);
    }
    std::vector<std::string> suggestions;
    std::istringstream lines(advice);
    for (std::string line; std::getline(lines, line);) suggestions.push_back(line);
    return suggestions;
}

}  // namespace

TEST_CASE("seas that cannot exist, or that bake another height than stated, get a warning") {
    const Sandbox sandbox;
    for (const auto& [keys, phrase] :
         {std::pair("sea.spectrum=jonswap sea.wind_speed=20 sea.period=3",
                    "steeper than real seas"),
          {"sea.spectrum=tma sea.height=1.2 sea.period=6 sea.depth=0.5", "below the bed"},
          {"sea.wind_speed=20", "so few waves"}}) {
        CHECK_MESSAGE(contains(sandbox.get_info(keys)["warnings"].dump(), phrase), keys);
    }
}

TEST_CASE("advice about a hero's foam keeps a tile that holds the sea") {
    const Sandbox sandbox;
    const std::string command = "info bay --json --set shore.bed=auto --set hero.1.frame=50";
    const std::vector<std::string> warnings =
        Json::parse(sandbox.run_checked(command).out)["warnings"];
    REQUIRE(warnings.size() == 1);
    REQUIRE_FALSE(parse_suggestions(warnings[0]).empty());
    for (const std::string& suggestion : parse_suggestions(warnings[0])) {
        const std::string flags =
            " --set " + std::regex_replace(suggestion, std::regex(" "), " --set ");
        CHECK_MESSAGE(Json::parse(sandbox.run_checked(command + flags).out)["warnings"].empty(),
                      suggestion);
    }
}

TEST_CASE("resetting the wind speed keeps a Beaufort force") {
    const Sandbox sandbox;
    CHECK(sandbox.get_info("sea.beaufort=8 sea.wind_speed=auto") ==
          sandbox.get_info("sea.beaufort=8"));
    CHECK(sandbox.get_info("sea.wind_speed=8 sea.beaufort=auto") ==
          sandbox.get_info("sea.wind_speed=8"));
    CHECK(sandbox.get_info("sea.beaufort=8 sea.wind_speed=5") ==
          sandbox.get_info("sea.wind_speed=5"));
}

TEST_CASE("every warning has advice, and each piece of advice cures its warning") {
    const Sandbox sandbox;
    const std::vector<std::vector<const char*>> choices{
        {"", "sea.spectrum=jonswap", "sea.spectrum=tma", "sea.spectrum=pierson-moskowitz"},
        {"sea.wind_speed=3", "sea.wind_speed=8", "sea.wind_speed=15", "sea.wind_speed=24"},
        {"", "", "sea.height=0.4", "sea.height=3"},
        {"", "", "sea.period=3", "sea.period=9"},
        {"tile.size=60", "tile.size=500", "tile.size=[2000,9]", "tile.size=[900,300,20]"},
        {"tile.resolution=64", "tile.resolution=256", "", ""},
        {"", "", "", "sea.depth=2"},
        {"", "", "", "sea.max_wavelength=15"},
        {"", "", "", "time.loop_frames=48"},
        {"", "", "swell.1.height=2 swell.1.period=14"}};
    std::mt19937 random(4);
    int tried = 0;
    for (int trial = 0; trial < 20; ++trial) {
        std::string keys;
        for (const auto& choice : choices)
            keys += fmt::format("{} ", choice[random() % choice.size()]);
        const std::vector<std::string> warnings = sandbox.get_info(keys)["warnings"];
        for (const std::string& warning : warnings) {
            INFO(keys, warning);
            const auto alike = [&](const std::string& other) {
                return strip_numbers(other) == strip_numbers(warning);
            };
            CHECK_FALSE(parse_suggestions(warning).empty());
            for (const std::string& suggestion : parse_suggestions(warning)) {
                const std::vector<std::string> left =
                    sandbox.get_info(keys + suggestion)["warnings"];
                CHECK_MESSAGE(
                    std::ranges::count_if(left, alike) < std::ranges::count_if(warnings, alike),
                    suggestion);
                ++tried;
            }
        }
    }
    CHECK(tried > 40);
}

}  // namespace test
