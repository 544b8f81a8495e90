#include "base/text.hpp"

#include <fmt/format.h>
#include <isa-l/crc64.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <utility>

namespace ocean {
namespace {

// Damerau 1964: a transposition of adjacent characters is one edit.
std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        ++row[0];
        for (std::size_t j = 0; j < b.size(); ++j) {
            row[j + 1] =
                std::min({above[j] + (a[i] == b[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
            if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j]) {
                row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string to_lowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(whitespace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

std::string quote(std::string_view text) {
    constexpr std::size_t max_length = 120;
    return fmt::format("{:?}{}", text.substr(0, max_length), text.size() > max_length ? "..." : "");
}

std::optional<std::string> find_closest_match(std::string_view word,
                                              const std::vector<std::string>& candidates) {
    const std::string input = to_lowercase(word.substr(0, 100));
    // Leading dashes, which every option has, do not count towards similarity.
    const std::size_t letter_count =
        input.size() - std::min(input.find_first_not_of('-'), input.size());
    const auto compute_rank = [&](const std::string& candidate) {
        const std::size_t edits = compute_edit_distance(input, candidate);
        const bool is_substring =
            (letter_count > 2 && candidate.starts_with(input)) ||
            (letter_count > 3 && candidate.find(input) != std::string::npos) ||
            (candidate.size() > 4 && input.find(candidate) != std::string::npos);
        return std::tuple(edits > (letter_count + 1) / 4 && !is_substring,
                          !candidate.starts_with(input), edits);
    };
    const auto best = std::ranges::min_element(candidates, {}, compute_rank);
    if (best == candidates.end() || std::get<0>(compute_rank(*best))) return std::nullopt;
    return *best;
}

std::string format_suggestion(const std::optional<std::string>& candidate) {
    return candidate ? "; the nearest is " + *candidate : "";
}

std::string describe_read_error(int error) {
    const char* advice = "Check the path and the disk.";
    if (error == EACCES || error == EPERM) advice = "Have its owner let you read it.";
    if (error == EMFILE || error == ENFILE) advice = "Raise `ulimit -n`, or lower --threads.";
    if (error == ENOMEM) advice = "Allow more memory, or lower --threads.";
    return fmt::format("cannot be read: {}. {}", std::strerror(error), advice);
}

std::string format_count(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_bytes(double bytes) {
    for (const char* unit : {"B", "kB", "MB", "GB"}) {
        if (bytes < 999.5) return fmt::format("{:.3g} {}", bytes, unit);
        bytes /= 1000;
    }
    return fmt::format("{:.1f} TB", bytes);
}

std::string compute_text_digest(std::string_view text) {
    return fmt::format(
        "{:016x}",
        crc64_ecma_refl(0, reinterpret_cast<const unsigned char*>(text.data()), text.size()));
}

}  // namespace ocean
