// String utilities for parsing user input and formatting messages.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocean {

std::string to_lowercase(std::string_view text);
std::string_view trim(std::string_view text);

/// The fields between separators, including empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Formats user text for a message: quoted, escaped, and truncated to 120 characters.
std::string quote(std::string_view text);

/// The candidate that `word` is a typo or a substring of, if any is close enough.
std::optional<std::string> find_closest_match(std::string_view word,
                                              const std::vector<std::string>& candidates);

/// "; the nearest is X", or an empty string without a candidate.
std::string format_suggestion(const std::optional<std::string>& candidate);

/// "cannot be read: Permission denied.", followed by advice, for the errno value `error`.
std::string describe_read_error(int error);

/// "1 frame", "2 frames".
std::string format_count(std::size_t count, std::string_view noun);

/// "4.1 MB".
std::string format_bytes(double bytes);

/// The CRC-64 of `text`, as 16 hexadecimal digits.
std::string compute_text_digest(std::string_view text);

/// Returns nothing unless all of `text` is one number.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(std::to_address(text.begin()), end, value);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return value;
}

}  // namespace ocean
