#include "gl/context.hpp"

#include <glad/gl.h>

#include "bake/bake.hpp"
#include "base/embedded.hpp"
#include "base/error.hpp"
#include "gl/inputs.hpp"
#include "gl/program.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("without a usable driver the program exits 3, says what to install, and writes nothing") {
    const Sandbox sandbox;
    for (const char* error_case : {"__EGL_VENDOR_LIBRARY_FILENAMES=none.json",
                                   "GALLIUM_DRIVER=softpipe", "MESA_GL_VERSION_OVERRIDE=3.3"}) {
        CAPTURE(error_case);
        const ProcessResult result = sandbox.run_shell(
            fmt::format("{} \"$OCEAN_BAKE\" breeze -o out -f 1 --device software", error_case));
        CHECK(result.status == 3);
        CHECK(contains(result.err, "apt install"));
        CHECK_FALSE(fs::exists(sandbox.get_path("out")));
    }
}

TEST_CASE("--device takes a listed number, and gpu never falls back") {
    const Sandbox sandbox;
    const std::string listed = sandbox.run_checked("devices").out;
    CHECK(sandbox.run("breeze -r 16 -f 1 -o a --device gpu").status ==
          (contains(listed, "  gpu  ") ? 0 : 3));
    CHECK(sandbox.run("breeze -r 16 -f 1 -o b --device software").status ==
          (contains(listed, "  software  ") ? 0 : 3));
    CHECK(sandbox.run("breeze -r 16 -f 1 -o c --device 99").status == 3);
    for (const ocean::gl::Device& device : ocean::gl::list_devices()) {
        if (!device.error.empty()) continue;
        CHECK(contains(
            sandbox
                .run_checked(fmt::format("breeze -r 16 -f 1 --overwrite --device {}", device.index))
                .err,
            device.renderer));
    }
}

TEST_CASE("--device software keeps Mesa from trying other drivers first") {
    const ocean::gl::Context context({ocean::gl::DeviceChoice::Kind::software});
    CHECK(std::getenv("LIBGL_ALWAYS_SOFTWARE") != nullptr);
}

namespace {

struct Pair {
    float first;
    ocean::glsl::vec2 second;
};
UNIFORMS(Pair, pair, 2)

}  // namespace

TEST_CASE("a block of uniforms that is not set, or has another size in C++, is an error") {
    const ocean::gl::Context context;
    const ocean::gl::Buffer out(4, ocean::gl::Buffer::Memory::host);
    const auto build = [](const std::string& type) {
        return ocean::gl::Program(
            {{"test.comp", "struct Pair { float first; " + type + R"( second; };
UNIFORMS(Pair, pair, 2)
            layout(local_size_x = 1) in;
            layout(binding = 0) buffer Out { float sum; };
            void main() { sum = pair.first + pair.second.y; })"}},
            {});
    };
    const ocean::gl::Program program = build("vec2");
    out.bind_for_writing(0, 0, out.size());
    CHECK_THROWS_AS(program.dispatch(1), std::logic_error);
    program.set_uniforms(Pair{1, {10, 100}});
    program.dispatch(1);
    ocean::gl::finish();
    CHECK(out.data()[0] == 101);
    CHECK_THROWS_AS(build("vec3").set_uniforms(Pair{}), std::logic_error);

    // A loose uniform could be misspelt, or left unset, without a word.
    for (const auto& [path, text] : ocean::get_embedded_files()) {
        const std::string name(path);
        CHECK_MESSAGE(!contains(std::string(text), "\nuniform "), name);
    }
}

TEST_CASE("a device that is reset during a bake gives an error and no stale frame") {
    // The driver's answer is replaced by one that reports a reset from the third frame on.
    struct FaultInjector : ocean::BakeListener {
        int files = 0;
        void on_warning(const std::string& /*message*/) override {}
        void on_start(const ocean::gl::Device& /*device*/, std::size_t /*files*/) override {}
        void on_file_written(int /*frame*/) override {
            if (++files == 2) {
                glad_glGetGraphicsResetStatus = []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; };
            }
        }
    } listener;
    const Sandbox sandbox;
    ocean::Settings settings;
    settings.resolutions = {16};
    const ocean::BakeRequest request{
        ocean::OutputPattern(sandbox.get_path("out")), {{1, 2, 3, 4}, {}}, {}};
    CHECK_THROWS_AS(ocean::run_bake({settings, ocean::Sea(settings)}, request, listener),
                    ocean::DeviceError);
    CHECK(fs::exists(sandbox.get_path("out/displacement.0002.exr")));
    CHECK_FALSE(fs::exists(sandbox.get_path("out/displacement.0003.exr")));
}

}  // namespace test
