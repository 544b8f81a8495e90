#pragma once

#include <filesystem>
#include <string>

namespace ocean {

/// The contents of an input file, decompressed if it is gzipped. Throws InputError if it cannot be
/// read, exceeds `max_bytes`, or has a line longer than about `max_line_length`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes,
                      std::size_t max_line_length = std::string::npos);

}  // namespace ocean
