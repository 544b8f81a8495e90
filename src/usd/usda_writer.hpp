// USD's text format, which needs no library to write.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <span>

#include "shader_graph/graph.hpp"

namespace ocean {

/// Buffers lines, and passes them to `sink` in large blocks.
class UsdaWriter {
public:
    explicit UsdaWriter(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

    template <class... Args>
    void write_line(fmt::format_string<Args...> format, Args&&... args) {
        text_.append(4 * depth_, ' ');
        fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
        text_ += '\n';
        if (text_.size() > 1 << 20) flush();
    }

    /// Writes `head`, and then what `body` writes, in braces.
    void write_block(std::string_view head, const std::function<void()>& body);
    void flush();

    /// Writes a time-sampled attribute with the fewest samples. If `is_stepped` is true, the value
    /// changes half-way between frames; otherwise it is interpolated.
    void write_animated(std::string_view declaration, std::span<const int> frames, bool is_stepped,
                        const std::function<std::string(int frame)>& value);

private:
    std::function<void(std::string_view)> sink_;
    std::string text_;
    std::size_t depth_ = 0;
};

/// As USD writes a number or a vector of three.
std::string format_usd_value(const shader_graph::Triple& value, bool is_vector);

/// From the directory of the USD file. Throws InputError if USD cannot name it.
std::string format_asset_path(const std::filesystem::path& file,
                              const std::filesystem::path& directory);

}  // namespace ocean
