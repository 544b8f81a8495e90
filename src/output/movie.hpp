// An H.264 movie, made by the user's ffmpeg.
#pragma once

#include <filesystem>

#include "platform/subprocess.hpp"

#include "settings/output_format.hpp"

namespace ocean {

class Movie {
public:
    /// Throws Failure if there is no ffmpeg.
    Movie(int width, int height, Ratio fps);

    /// Three bytes to a pixel, row by row from the top.
    void add_frame(std::string_view pixels);
    /// Nothing is on the disk until now.
    void write(const std::filesystem::path& path);

private:
    Subprocess ffmpeg_;
};

}  // namespace ocean
