#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>
#include <zlib.h>

#include <random>

#include "base/error.hpp"
#include "output/exr_encoder.hpp"
#include "output/inspection.hpp"
#include "support/program.hpp"

namespace test {

namespace {

void write_grey(const fs::path& path, const ocean::ExrLayout& layout, std::vector<float> values) {
    ocean::ExrEncoder encoder;
    const ocean::Image image{layout.width, layout.height, {{'Y', values.data()}}};
    ocean::write_exr(path, encoder.encode(layout, image, 3), {1, "height", 1, "{}"}, {24, 1});
}

}  // namespace

TEST_CASE("OpenEXR and OpenImageIO read the same pixels from every type, compression and layout") {
    Sandbox sandbox;
    const std::string keys = "tile.resolution=256 sea.wind_speed=15 sea.damping_length=3 ";
    const std::string flags = "-f 1 --maps displacement,foam";
    const std::string plain = sandbox.bake(keys + "output.compression=none", flags);
    for (const std::string type : {"float", "half"}) {
        for (const std::string compression : {"none", "zip", "zips", "piz", "pxr24"}) {
            for (const char* mipmaps : {"false", "true"}) {
                const std::string choice =
                    fmt::format("output.type={} output.compression={} output.mipmaps={}", type,
                                compression, mipmaps);
                CAPTURE(choice);
                const std::string directory = sandbox.bake(keys + choice, flags);
                sandbox.run_checked("verify " + directory);
                REQUIRE(sandbox
                            .run_shell(fmt::format(
                                "oiiotool {0}/displacement.0001.exr --selectmip 0 -d "
                                "float --scanline --compression none -o displacement.exr "
                                "{0}/foam.0001.exr --selectmip 0 -o foam.exr",
                                directory))
                            .status == 0);
                for (const std::string map : {"displacement", "foam"}) {
                    Pixels expected = sandbox.read_frame(plain, 1, map);
                    const Pixels actual = sandbox.read_frame(directory, 1, map);
                    CHECK(actual == read_exr(sandbox.get_path(map + ".exr")));
                    for (std::size_t c = 0; c < actual.size(); ++c) {
                        for (double& value : expected[c].values) {
                            value =
                                type == "half" ? +Imath::half(static_cast<float>(value)) : value;
                        }
                        const double allowed = type == "float" && compression == "pxr24"
                                                   ? 0x1p-16 * expected[c].get_peak()
                                                   : 0;
                        CHECK((actual[c] - expected[c]).get_peak() <= allowed);
                    }
                }
            }
        }
    }
}

TEST_CASE("ZIP keeps noise, constants and everything between, at every size") {
    const Sandbox sandbox;
    std::mt19937 random(3);
    for (const int size : {16, 64, 1024}) {
        std::vector<float> values(1UL * size * size);
        for (std::size_t i = 0; i < values.size(); ++i) {
            // Bands of rows with ever more random bits.
            const std::uint32_t mask = (1U << (i / size * 31 / size)) - 1;
            values[i] =
                std::bit_cast<float>(static_cast<std::uint32_t>(random() & mask) | 0x20000000U);
        }
        for (const auto compression : {ocean::Compression::zip, ocean::Compression::zips}) {
            write_grey(sandbox.get_path("a.exr"),
                       {size, size, "Y", ocean::PixelType::full, compression, false}, values);
            CHECK(std::ranges::equal(read_exr(sandbox.get_path("a.exr"))[0].values, values));
        }
    }
}

TEST_CASE("each mip level is the mean of the one above, down to one texel") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.resolution=256 output.mipmaps=true", "-f 1 --maps normal");
    Pixels above = sandbox.read_frame(directory, 1, "normal");
    for (int level = 1; level <= 8; ++level) {
        REQUIRE(
            sandbox
                .run_shell(fmt::format("oiiotool {}/normal.0001.exr --selectmip {} -o level.exr",
                                       directory, level))
                .status == 0);
        const Pixels actual = read_exr(sandbox.get_path("level.exr"));
        REQUIRE(actual[0].size == 256 >> level);
        Plane mean = actual[0];
        for (int i = 0; i < mean.size * mean.size; ++i) {
            const int x = i % mean.size * 2;
            const int y = i / mean.size * 2;
            mean.values[i] = (above[0](x, y) + above[0](x + 1, y) + above[0](x, y + 1) +
                              above[0](x + 1, y + 1)) /
                             4;
        }
        CHECK((actual[0] - mean).get_peak() < 1e-6);
        above = actual;
    }
}

TEST_CASE("the header says what the frame is, and its bounds, probes and checksum are true") {
    Sandbox sandbox;
    const std::string directory =
        sandbox.bake("tile.resolution=64 output.axes=y-up time.fps=24000/1001 foam.lifetime=9");
    const Imf::Header header =
        Imf::InputFile(sandbox.get_path(directory + "/displacement.0001.exr").c_str()).header();
    const auto text = [&](const char* name) {
        return header.typedAttribute<Imf::StringAttribute>(name).value();
    };
    CHECK(Imf::wrapmodes(header) == "periodic,periodic");
    CHECK(Imf::framesPerSecond(header).n == 24000);
    CHECK(text("colorInteropID") == "data");
    CHECK_FALSE(Imf::hasChromaticities(header));
    CHECK_FALSE(Imf::hasCapDate(header));
    for (const char* key : {"\"frames\"", "\"maps\"", "lifetime"}) {
        CHECK_FALSE(contains(text("oceanBake:settings"), key));
    }

    const Pixels pixels = sandbox.read_frame(directory);
    const Json probes = Json::parse(text("oceanBake:probes"));
    CHECK(probes.size() == 4);
    for (std::size_t c = 0; c < 3; ++c) {
        CHECK(Json::parse(text("oceanBake:min"))[c] == std::ranges::min(pixels[c].values));
        CHECK(Json::parse(text("oceanBake:max"))[c] == std::ranges::max(pixels[c].values));
        for (const Json& probe : probes) {
            CHECK(probe["values"][c] == pixels[c](probe["column"], probe["row"]));
        }
    }
    std::vector<float> stored(64UL * 3 * 64);
    for (int i = 0; i < 64 * 3 * 64; ++i) {
        stored[i] = static_cast<float>(pixels[2 - i / 64 % 3](i % 64, i / 192));
    }
    CHECK(text("oceanBake:checksum") ==
          fmt::format("crc32:{:08x}",
                      crc32(0, reinterpret_cast<Bytef*>(stored.data()), 4 * stored.size())));
}

TEST_CASE("no value that is not finite is written, in half either") {
    const Sandbox sandbox;
    for (const float bad : {NAN, -NAN, INFINITY, -INFINITY, 70000.0F}) {
        std::vector<float> values(256, 1);
        values[77] = bad;
        CHECK_THROWS_AS(
            write_grey(sandbox.get_path("a.exr"), {16, 16, "Y", ocean::PixelType::half}, values),
            ocean::Failure);
        if (!std::isfinite(bad)) {
            CHECK_THROWS_AS(write_grey(sandbox.get_path("a.exr"), {16, 16, "Y"}, values),
                            ocean::Failure);
        }
        CHECK_FALSE(fs::exists(sandbox.get_path("a.exr")));
    }
    const std::string in_half =
        "phillips -o out -r 64 -f 1 --set output.type=half --set output.units=cm ";
    for (const char* extreme :
         {"--set sea.wind_speed=100 --set tile.size=3e4 --set sea.choppiness=10",
          "--maps velocity --set time.speed=1000"}) {
        CAPTURE(extreme);
        const ProcessResult result = sandbox.run(in_half + extreme);
        CHECK(result.status == 2);
        CHECK(contains(result.err, "65504"));
        CHECK_FALSE(fs::exists(sandbox.get_path("out")));
    }
    CHECK(sandbox.run(in_half + "--maps velocity --set time.speed=100").status == 0);
}

TEST_CASE("whichever byte is changed, a frame is either found faulty or has its pixels") {
    Sandbox sandbox;
    std::mt19937 random(5);
    for (const std::string keys :
         {"output.compression=none", "output.compression=zip", "output.compression=piz",
          "output.compression=pxr24", "output.mipmaps=true"}) {
        const std::string name =
            sandbox.bake(
                fmt::format("tile.resolution=64 output.type=half sea.damping_length=20 {}", keys)) +
            "/displacement.0001.exr";
        const std::string original = sandbox.read_file(name);
        const Pixels pixels = read_exr(sandbox.get_path(name));
        for (int trial = 0; trial < 300; ++trial) {
            std::string damaged = original;
            const std::size_t offset = random() % (trial % 2 == 0 ? 2000 : damaged.size());
            INFO(keys, ", byte ", offset, ", bit ", trial % 8);
            char& byte = damaged[offset];
            byte = static_cast<char>(byte ^ (1 << trial % 8));
            sandbox.write_file("damaged.exr", damaged);
            if (ocean::inspect_frame(sandbox.get_path("damaged.exr"), ocean::CheckLevel::pixels)
                    .state == ocean::Inspection::State::valid) {
                CHECK(read_exr(sandbox.get_path("damaged.exr")) == pixels);
            }
        }
    }
}

}  // namespace test
