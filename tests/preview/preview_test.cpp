#include "support/png.hpp"

namespace test {

TEST_CASE("a preview has a bright sky over a darker, moving sea") {
    const Sandbox sandbox;
    sandbox.run_checked("preview breeze -r 256 --size 320x180 -f 1,25 -o shots/sea.png");
    const Png first(sandbox.get_path("shots/sea.0001.png"));
    CHECK(first.width == 320);
    CHECK(first.height == 180);
    const Plane water = first.crop_channel(40, 110, 60, 2);
    CHECK(first.crop_channel(40, 0, 20, 2).get_mean() > 1.4 * water.get_mean());
    CHECK(water.get_mean() > 1.5 * first.crop_channel(40, 110, 60, 0).get_mean());
    CHECK(compute_correlation(
              water, Png(sandbox.get_path("shots/sea.0025.png")).crop_channel(40, 110, 60, 2)) <
          0.8);
}

TEST_CASE("looking down, the sea fills the picture") {
    const Sandbox sandbox;
    for (const char* camera : {"--camera-pitch 90", "--camera-pitch 55 --camera-fov 100",
                               "--camera-pitch 90 --camera-height 3000"}) {
        sandbox.run_checked(
            fmt::format("preview breeze -r 256 --size 100x100 -o a.png --set foam.coverage=0 --set "
                        "sea.wind_speed=30 {}",
                        camera));
        // Below the horizon the sky has the horizon's colour, which no water has.
        const Png image(sandbox.get_path("a.png"));
        CHECK(image.crop_channel(0, 0, 100, 0).get_peak() < 170);
        const Plane blue = image.crop_channel(0, 0, 100, 2);
        CHECK(std::ranges::min(blue.values) > 20);
        CHECK(blue.get_peak() > std::ranges::min(blue.values));
    }
}

TEST_CASE("the sheet of maps is tiled two by two, and the spectrum is bright downwind") {
    const Sandbox sandbox;
    sandbox.run_checked("preview phillips -r 64 --view maps --maps displacement -o maps.png");
    const Png sheet(sandbox.get_path("maps.png"));
    CHECK(sheet.crop_channel(8, 20, 192, 2) == sheet.crop_channel(200, 212, 192, 2));
    const Plane height = sheet.crop_channel(8, 20, 192, 2);
    CHECK(height.get_rms() > 1.02 * height.get_mean());

    sandbox.run_checked(
        "preview breeze --view spectrum --set sea.direction=90 --size 400x400 -o spectrum.png");
    const Png disc(sandbox.get_path("spectrum.png"));
    CHECK(disc.crop_channel(190, 125, 20, 0).get_mean() >
          2 * disc.crop_channel(170, 255, 20, 0).get_mean());
    CHECK(sandbox.run("preview breeze -o sea.jpg").status == 2);
}

TEST_CASE("the camera can be placed, and looks at the first hero from above the water") {
    const Sandbox sandbox;
    const std::string sea = "preview phillips -r 128 --size 96x96 ";
    sandbox.run_checked(sea + "-o here.png");
    sandbox.run_checked(sea + "-o next.png --camera-at 512,-512");
    sandbox.run_checked(sea + "-o apart.png --camera-at 200,90");
    const auto water = [&](const char* name) {
        return Png(sandbox.get_path(name)).crop_channel(20, 50, 40, 2);
    };
    CHECK(compute_correlation(water("here.png"), water("next.png")) > 0.99);
    CHECK(compute_correlation(water("here.png"), water("apart.png")) < 0.9);

    // Its white crest is in the middle of the picture, wherever it is.
    for (const char* camera : {"", "--camera-at 260,60"}) {
        sandbox.run_checked(
            sea +
            "-o hero.png --set hero.1.position=[200,90] --set hero.1.crest=3.2 --set "
            "hero.1.frame=9 " +
            camera);
        const Png image(sandbox.get_path("hero.png"));

        CHECK(image.crop_channel(38, 37, 20, 0).get_peak() >
              1.3 * image.crop_channel(0, 66, 30, 0).get_mean());

        CHECK(image.crop_channel(0, 66, 30, 2).get_mean() >
              1.5 * image.crop_channel(0, 66, 30, 0).get_mean());
    }
    // Without a hero, the same view has no white crest under the horizon.
    const std::string low =
        "preview phillips -r 128 --size 384x384 -f 9 --camera-at 260,60 --camera-height 3.68 ";
    sandbox.run_checked(
        low +
        "-o hero.png --set hero.1.position=[200,90] --set hero.1.crest=3.2 --set hero.1.frame=9");
    sandbox.run_checked(low + "-o none.png --camera-heading 153.4");
    const auto middle = [&](const char* name) {
        return Png(sandbox.get_path(name)).crop_channel(172, 138, 40, 0);
    };
    CHECK(middle("hero.png").get_peak() > middle("none.png").get_peak() + 50);
}

TEST_CASE("a movie has the frames asked, and without ffmpeg says what to install") {
    const Sandbox sandbox;
    const std::string command = "preview squall -r 32 --size 65x49 -f 1-12 -o";
    CHECK(contains(sandbox.run_checked(command + " ./-a:b.mp4").err, "12/12 frames"));
    CHECK(
        sandbox
            .run_shell("ffprobe -v error -show_entries stream=width,nb_frames,r_frame_rate -of csv "
                       "./-a:b.mp4")
            .out == "stream,64,24/1,12\n");
    sandbox.run_checked("preview squall -r 32 --size 64x48 -f 1-24x4 -o steps.mp4");
    CHECK(sandbox
              .run_shell(
                  "ffprobe -v error -show_entries stream=codec_name,duration -of csv steps.mp4")
              .out == "stream,h264,1.000000\n");
    sandbox.write_file("file", "");
    CHECK(!contains(sandbox.run_expecting_error(4, command + " file/sea.mp4"), "frames"));
    sandbox.write_file("bin/ffmpeg",
                       "#!/bin/sh\ncase \"$*\" in *libx264*) exit 1 ;; esac\ncat >/dev/null\n");
    CHECK(contains(
        sandbox.run_shell("chmod +x bin/*; PATH=bin:$PATH \"$OCEAN_BAKE\" " + command + " sea.mp4")
            .err,
        "libx264"));
    const ProcessResult without =
        sandbox.run_shell("PATH=/nowhere \"$OCEAN_BAKE\" " + command + " sea.mp4");
    CHECK(without.status == 1);
    CHECK(contains(without.err, "install the package ffmpeg"));
    CHECK(!fs::exists(sandbox.get_path("sea.mp4")));
}

TEST_CASE("-q writes the picture and prints nothing") {
    const Sandbox sandbox;
    const ProcessResult result =
        sandbox.run_checked("preview breeze -q -r 256 --size 32x32 -o a.png");
    CHECK(result.out + result.err == "");
    CHECK(sandbox.read_file("a.png").starts_with("\x89PNG"));
}

}  // namespace test
