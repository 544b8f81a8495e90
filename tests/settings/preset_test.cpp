#include "settings/preset.hpp"

#include "base/error.hpp"
#include "settings/description.hpp"
#include "settings/keys.hpp"
#include "support/program.hpp"

namespace test {

namespace {

ocean::Settings load_text(const std::string& text, const std::vector<std::string>& sets = {}) {
    const Sandbox sandbox;
    sandbox.write_file("sea.toml", text);
    std::vector<ocean::Assignment> flags;
    flags.reserve(sets.size());
    for (const std::string& set : sets) flags.push_back(ocean::parse_set_flag(set));
    return ocean::load_preset(sandbox.get_path("sea.toml"), flags).settings;
}

}  // namespace

TEST_CASE("the command line beats the preset, and auto restores the default") {
    const std::string preset =
        "[sea]\nwind_speed = 5\nheight = 2\ncoming_from = 0\n[[swell]]\n[[swell]]\nperiod = 7\n";
    const auto settings = load_text(
        preset, {"sea.wind_speed=15", "sea.height=auto", "swell.2.height=3", "swell.3.spread=4"});
    CHECK(settings.wind_speed == 15);
    CHECK_FALSE(settings.height.has_value());
    CHECK(settings.direction == 270);
    REQUIRE(settings.swells.size() == 3);
    CHECK(settings.swells[1].height == 3);
    CHECK(settings.swells[1].period == 7);
    CHECK(settings.swells[2].spread == 4);
    CHECK(load_text(preset, {"sea.direction=auto"}).direction == 0);
    CHECK(load_text(preset, {"swell=auto"}).swells.empty());
}

TEST_CASE("a preset means the same however it is typed or saved") {
    const Json clean =
        ocean::describe_settings(load_text("[sea]\nspectrum = \"pierson-moskowitz\"\nwind_speed = "
                                           "12\n[[swell]]\nheight = 2\n[[swell]]\nheight = 3\n"));
    for (const char* text :
         {"\xEF\xBB\xBF[sea]\r\n\r\nspectrum = 'Pierson_Moskowitz'\r\nwind_speed = "
          "12.0\r\n[[swell]]\r\nheight = 2\r\n[[swell]]\r\nheight = 3",
          "[SEA]\nSpectrum = \"PIERSON MOSKOWITZ\"\nWind-Speed = 12\n[[swell]]\nheight = "
          "2\n[[Swell]]\nHeight = 3\n",
          "sea.spectrum = 'pierson-moskowitz'\rsea.wind_speed = 12\rswell = [{height = 2}, {height "
          "= 3}]",
          "swell = [{height = 2}, {height = 3}]\nsea = {spectrum = \"pierson-moskowitz\", "
          "wind_speed = 12}\n[tile]\n"}) {
        CAPTURE(text);
        CHECK(ocean::describe_settings(load_text(text)) == clean);
    }
}

TEST_CASE("frame rates are exact ratios, and records take TOML date-times") {
    CHECK(ocean::get_value(load_text("time.fps = '48000/2002'"), "time.fps") == "24000/1001");
    CHECK(ocean::get_value(load_text("time.fps = 29.97"), "time.fps") == "2997/100");
    CHECK(ocean::get_value(load_text("", {"time.fps=24000/1001"}), "time.fps") == "24000/1001");
    CHECK(ocean::get_value(load_text("sea.record = 2020-06-08T05:50:00+02:00"), "sea.record") ==
          "2020-06-08T03:50:00Z");
    CHECK(ocean::get_value(load_text("sea.record = 2020-06-08 03:50:00"), "sea.record") ==
          "2020-06-08T03:50:00Z");
}

TEST_CASE("a key that a stored description lacks has its default, and no other value") {
    const ocean::Map* map = ocean::find_map("foam");
    const Json plain = ocean::describe_settings(load_text("[[swell]]"));
    for (const auto& [key, pointer] : {std::pair("seed=2", "/seed"),
                                       {"sea.upwind=0.1", "/sea/upwind"},
                                       {"foam.lifetime=1", "/foam/lifetime"},
                                       {"swell.1.gamma=2", "/swell/0/gamma"}}) {
        const Json changed = ocean::describe_settings(load_text("[[swell]]", {key}));
        const Json lacking = plain.patch(Json::array({{{"op", "remove"}, {"path", pointer}}}));
        CHECK_FALSE(ocean::find_first_difference(lacking, plain, map));
        CHECK(ocean::find_first_difference(lacking, changed, map));
        CHECK(ocean::find_first_difference(changed, lacking, map));
    }
    Json later = plain;
    later["sea"]["key_of_a_later_release"] = 1;
    CHECK(ocean::find_first_difference(later, plain, map));
}

TEST_CASE("a loop's frames are one whole loop from 1") {
    CHECK(ocean::format_frames(ocean::get_frames(load_text("time.loop_frames = 48"))) == "1-48");
    CHECK(ocean::format_frames(ocean::get_frames(load_text(""))) == "1-240");
}

TEST_CASE("every key takes back the value that it writes, and refuses NaN and tables") {
    for (const auto& [name, text] : ocean::get_built_in_presets()) {
        const ocean::Settings settings = ocean::load_preset(name).settings;
        for (const auto& key : ocean::get_setting_keys()) {
            CAPTURE(key.name);
            ocean::Settings copy;
            key.field.read(copy, key.field.write(settings));
            CHECK(key.field.write(copy) == key.field.write(settings));
            CHECK_THROWS_AS(key.field.read(copy, NAN), ocean::InputError);
            CHECK_THROWS_AS(key.field.read(copy, INFINITY), ocean::InputError);
            CHECK_THROWS_AS(key.field.read(copy, Json::object()), ocean::InputError);
        }
    }
}

}  // namespace test
