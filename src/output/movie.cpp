#include "output/movie.hpp"

#include "base/error.hpp"
#include "platform/atomic_file.hpp"

namespace ocean {
namespace {

Failure make_encoder_error() {
    return Failure(
        "ffmpeg failed, for the reason above. It must have the encoder libx264, as Debian's has. A "
        "name such as sea.####.png needs no ffmpeg.");
}

}  // namespace

// Players want 4:2:0, and so an even size.
Movie::Movie(int width, int height, Ratio fps)
    : ffmpeg_(
          {"ffmpeg",
           "-loglevel",
           "error",
           "-y",
           "-f",
           "rawvideo",
           "-pixel_format",
           "rgb24",
           "-video_size",
           fmt::format("{}x{}", width, height),
           "-framerate",
           fmt::format("{}/{}", fps.numerator, fps.denominator),
           "-i",
           "pipe:",
           "-vf",
           "scale=trunc(iw/2)*2:trunc(ih/2)*2:out_color_matrix=bt709",
           "-colorspace",
           "bt709",
           "-pix_fmt",
           "yuv420p",
           "-c:v",
           "libx264",
           "-crf",
           "18",
           "-preset",
           "veryfast",
           "-movflags",
           "+faststart",
           "-f",
           "mp4",
           "file:/dev/stdout"},
          "A movie needs it: install the package ffmpeg, or write images with -o sea.####.png.") {}

void Movie::add_frame(std::string_view pixels) {
    if (!ffmpeg_.write(pixels)) throw make_encoder_error();
}

void Movie::write(const std::filesystem::path& path) {
    if (!ffmpeg_.wait_for_exit()) throw make_encoder_error();
    make_directory(path.parent_path());
    write_atomically(path, ffmpeg_.read_output());
}

}  // namespace ocean
