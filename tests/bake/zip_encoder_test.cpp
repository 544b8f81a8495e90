// The shaders that encode ZIP on a GPU, checked against OpenEXR's reader and the CPU encoder.
#include "bake/zip_encoder.hpp"

#include <doctest/doctest.h>

#include <random>

#include "bake/bake.hpp"
#include "gl/context.hpp"
#include "output/exr_encoder.hpp"
#include "support/program.hpp"

namespace test {
namespace {

using Generator = std::function<float(int x, int y)>;

// Encodes the same planes on the device and on the CPU. Returns the ratio of the two sizes.
double compare_encoders(int side, const std::string& names, ocean::PixelType type, float step,
                        const Generator& generate) {
    const ocean::ExrLayout layout{side, side, names, type};
    ocean::Image image = ocean::Image::make_blank(side, side, names);
    std::vector<ocean::gl::Buffer> planes;
    planes.reserve(names.size());
    std::vector<ocean::DeviceZipEncoder::Channel> channels;
    for (std::size_t c = 0; c < names.size(); ++c) {
        for (int i = 0; i < side * side; ++i)
            image.channels[c].values[i] = generate(i % side, i / side);
        image.channels[c].scale = std::array{1.0F, -1.0F, 0.3F}.at(c);
        image.channels[c].step = step;
        planes.emplace_back(1UL * side * side)
            .upload({image.channels[c].values, 1UL * side * side});
        channels.push_back({&planes.back(), image.channels[c].scale, step});
    }
    const ocean::gl::Buffer records(ocean::DeviceZipEncoder::count_record_words(layout),
                                    ocean::gl::Buffer::Memory::host);
    ocean::DeviceZipEncoder().submit(layout, channels, records);
    ocean::gl::finish();
    const ocean::EncodedImage actual = ocean::DeviceZipEncoder::read_records(layout, records);
    ocean::ExrEncoder encoder;
    const ocean::EncodedImage expected = encoder.encode(layout, image);

    CHECK(actual.checksum == expected.checksum);
    for (std::size_t c = 0; c < names.size(); ++c) {
        CHECK(actual.channels[c].minimum == expected.channels[c].minimum);
        CHECK(actual.channels[c].maximum == expected.channels[c].maximum);
        CHECK(actual.channels[c].probes == expected.channels[c].probes);
    }
    const Sandbox sandbox;
    ocean::write_exr(sandbox.get_path("device.exr"), actual, {1, "test", 1, "{}"}, {24, 1});
    ocean::write_exr(sandbox.get_path("cpu.exr"), expected, {1, "test", 1, "{}"}, {24, 1});
    CHECK((read_exr(sandbox.get_path("device.exr")) == read_exr(sandbox.get_path("cpu.exr"))));
    return static_cast<double>(actual.count_bytes()) / static_cast<double>(expected.count_bytes());
}

}  // namespace

TEST_CASE("the device encoder stores the pixels, extremes and checksum that the CPU encoder does") {
    const ocean::gl::Context context;
    std::mt19937 random(5);
    std::normal_distribution<float> normal;
    std::geometric_distribution<int> geometric(0.4);
    const std::map<std::string, Generator> generators{
        {"zeros", [](int, int) { return 0.0F; }},
        {"constant", [](int, int) { return 1.0F; }},
        {"smooth",
         [&](int x, int y) { return std::sin(0.05F * x + 0.1F * y) + 0.01F * normal(random); }},
        {"sparse", [&](int x, int y) { return (x / 9 + y / 5) % 7 == 0 ? normal(random) : 0; }},
        // Half's whole exponent range, with subnormals and ties.
        {"noise",
         [&](int, int) {
             return std::ldexp(static_cast<int>(random() % 8191) - 4095,
                               static_cast<int>(random() % 40) - 37);
         }},
        // Geometric symbol frequencies give the deepest Huffman trees.
        {"skewed", [&](int, int) { return 1 + geometric(random) / 1024.0F; }}};
    for (const auto& generator : generators) {
        for (const auto type : {ocean::PixelType::half, ocean::PixelType::full}) {
            CAPTURE(generator.first);
            CAPTURE(type);
            compare_encoders(16, "Y", type, 0, generator.second);
            compare_encoders(48, "RGB", type, 0x1p-6F, generator.second);
            compare_encoders(256, "RGB", type, 0, generator.second);
        }
    }
    for (const auto type : {ocean::PixelType::half, ocean::PixelType::full})
        CHECK(compare_encoders(1024, "RGB", type, 0, generators.at("smooth")) < 1.01);
}

TEST_CASE("the device encoder reports values that are not finite") {
    const ocean::gl::Context context;
    const Sandbox sandbox;
    const ocean::ExrLayout layout{16, 16, "Y", ocean::PixelType::half};
    const ocean::gl::Buffer plane(256);
    const ocean::gl::Buffer records(ocean::DeviceZipEncoder::count_record_words(layout),
                                    ocean::gl::Buffer::Memory::host);
    for (const float value : {NAN, -NAN, INFINITY, 65520.0F, -1e30F}) {
        CAPTURE(value);
        plane.fill(1);
        plane.fill(value, 77, 1);
        ocean::DeviceZipEncoder().submit(layout, {{{&plane, 1, 0}}}, records);
        ocean::gl::finish();
        CHECK_THROWS_AS(ocean::write_exr(sandbox.get_path("a.exr"),
                                         ocean::DeviceZipEncoder::read_records(layout, records),
                                         {1, "test", 1, "{}"}, {24, 1}),
                        ocean::Failure);
    }
}

}  // namespace test
