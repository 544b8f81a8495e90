#include "base/read_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes,
                      std::size_t max_line_length) {
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
    const auto make_read_error = [&] {
        return InputError("{}: {}", path.string(), describe_read_error(errno));
    };
    if (!file) throw make_read_error();

    std::string text;
    std::size_t line_length = 0;
    std::string block(1 << 16, '\0');
    for (int size = 0; (size = gzread(file.get(), block.data(), block.size())) > 0;) {
        text.append(block, 0, size);
        const std::size_t end = block.find_last_of("\r\n", size - 1);
        line_length = end == std::string::npos ? line_length + size : size - end;
        if (line_length > max_line_length) {
            throw InputError(
                "{}:{}: the line is longer than {}, the limit for this kind of file. Is it the "
                "right file?",
                path.string(), std::ranges::count(text, '\n') + 1,
                format_bytes(static_cast<double>(max_line_length)));
        }
        if (text.size() > max_bytes) {
            throw InputError("{}: larger than {}, the limit for this kind of file.", path.string(),
                             format_bytes(static_cast<double>(max_bytes)));
        }
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw make_read_error();
    if (status != Z_OK) {
        throw InputError("{}:{}: the gzip data is truncated or damaged. Download the file again.",
                         path.string(), std::ranges::count(text, '\n') + 1);
    }
    return text;
}

}  // namespace ocean
