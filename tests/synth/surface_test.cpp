#include "synth/surface.hpp"

#include "base/error.hpp"
#include "gl/context.hpp"
#include "support/program.hpp"

namespace test {

TEST_CASE("a surface with more textures than the device has samplers is refused") {
    const ocean::gl::Context context;
    // The least that OpenGL 4.5 allows.
    glad_glGetIntegerv = [](GLenum, GLint* value) { *value = 16; };
    ocean::Settings settings;
    settings.resolutions = {16};
    const auto make_surface = [&](const std::vector<double>& sizes) {
        settings.sizes = sizes;
        const ocean::Sea sea(settings);
        ocean::SceneEvaluator maker(sea, {});
        const ocean::Surface surface(maker, {"displacement", "normal"}, true);
    };
    CHECK_NOTHROW(make_surface({900, 300, 100, 30, 10, 3, 1}));
    CHECK_THROWS_WITH_AS(make_surface({900, 300, 100, 30, 10, 3, 1, 0.3}),
                         doctest::Contains("needs 18 textures"), ocean::DeviceError);
}

}  // namespace test
