#include "base/error.hpp"
#include "output/pattern.hpp"
#include "platform/atomic_file.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("patterns name frames and manifests, and know their own files") {
    for (const auto& [output, file, manifest] :
         {std::tuple("out", "out/foam.-005.exr", "out/ocean.json"),
          {"a/sea_{map}.####.exr", "a/sea_foam.-005.exr", "a/sea.json"},
          {"a/{map}_v2.%06d.exr", "a/foam_v2.-00005.exr", "a/v2.json"},
          {"a#/x.{map}.y.$F3.EXR", "a#/x.foam.y.-05.EXR", "a#/x.y.json"},
          {"$F-{map}.exr", "./-5-foam.exr", "./ocean.json"}}) {
        const ocean::OutputPattern pattern(output);
        CHECK(pattern.get_path("foam", -5) == file);
        CHECK(pattern.get_manifest_path() == manifest);
        const auto match =
            pattern.make_matcher({"normal", "foam"})(fs::path(file).filename().string())
                .value_or(ocean::OutputPattern::Match{});
        CHECK(match.sequence == "foam");
        CHECK(match.frame == -5);
    }
    for (const char* other :
         {"foam.5.exr", "foam.00005.exr", "old_foam.0005.exr", "foam.0005.exr.bak", "foam..exr"}) {
        CHECK_FALSE(ocean::OutputPattern("out").make_matcher({"foam"})(other).has_value());
    }
}

TEST_CASE("a writer whose temporary file is cleared away by another job still succeeds") {
    const Sandbox sandbox;
    fs::create_directory(sandbox.get_path("out"));
    int attempts = 0;
    ocean::write_atomically(sandbox.get_path("out/a.exr"), [&](ocean::FileSink& sink) {
        const fs::path temporary = fs::directory_iterator(sandbox.get_path("out"))->path();
        CHECK(temporary.extension() != ".exr");
        CHECK(ocean::parse_temporary_name(temporary.filename().string()) == "a.exr");
        if (++attempts == 1) fs::remove(temporary);
        sink.write("whole", 5, 0);
    });
    CHECK(sandbox.read_directory("out") == std::map<std::string, std::string>{{"a.exr", "whole"}});
}

}  // namespace test
