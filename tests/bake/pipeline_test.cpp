// The bake's pipeline: fences in place of glFinish, and several devices.
#include <doctest/doctest.h>

#include "bake/bake.hpp"
#include "settings/preset.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("no frame calls glFinish, with foam history, keyframes or layers") {
    struct FinishCounter : ocean::BakeListener {
        static int& get_count() {
            static int count = 0;
            return count;
        }
        void on_warning(const std::string& /*message*/) override {}
        void on_start(const ocean::gl::Device& /*device*/, std::size_t /*files*/) override {
            glad_glFinish = [] { ++get_count(); };
        }
        void on_file_written(int /*frame*/) override {}
    } listener;
    const Sandbox sandbox;
    for (const char* name : {"squall", "yacht", "bay"}) {
        CAPTURE(name);
        const ocean::Preset preset =
            ocean::load_preset(name, {ocean::parse_set_flag("tile.resolution=64")});
        const ocean::Sea sea(preset.settings);
        const ocean::OceanScene scene{preset.settings, sea, ocean::make_layers(preset, sea)};
        const ocean::BakeRequest request{
            ocean::OutputPattern(sandbox.get_path(name)), {{60, 61, 62}, {}}, {}};
        CHECK(ocean::run_bake(scene, request, listener).frames == 3);
        CHECK(FinishCounter::get_count() == 0);
    }
}

TEST_CASE("a list of devices shares the frames, and gives the bytes of one device") {
    const Sandbox sandbox;
    const std::string flags = "storm -r 32 -f 1-9 --progress json --threads 2 ";
    sandbox.run_checked(flags + "-o one");
    CHECK(contains(sandbox.run_checked(flags + "-o three --device auto,auto,auto").err,
                   "\"processes\":3"));
    CHECK((sandbox.read_directory("one") == sandbox.read_directory("three")));
    CHECK(contains(sandbox.run_expecting_error(3, flags + "-o absent --device auto,99"),
                   "no device 99"));
    CHECK_FALSE(fs::exists(sandbox.get_path("absent")));
    CHECK(contains(sandbox.run_expecting_error(2, flags + "--device 0,"), "as in 0,1"));
    CHECK(contains(sandbox.run_expecting_error(2, "probe breeze --at 0,0 --device 0,0"),
                   "Name one device"));
}

}  // namespace test
