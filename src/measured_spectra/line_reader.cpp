#include "measured_spectra/line_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "measured_spectra/record.hpp"

namespace ocean {

LineReader::LineReader(std::string_view text, const std::filesystem::path& file)
    : remaining_(text), file_(file.string()) {}

bool LineReader::read_line() {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '(' || c == ')'; };
    words_.clear();
    while (words_.empty() && !remaining_.empty()) {
        ++line_number_;
        // Files that were joined have a mark where each began.
        if (remaining_.starts_with("\xEF\xBB\xBF")) remaining_.remove_prefix(3);
        std::size_t end = 0;
        for (std::size_t start = 0;; ++end) {
            const bool line_ends =
                end == remaining_.size() || remaining_[end] == '\n' || remaining_[end] == '\r';
            if (!line_ends && !is_blank(remaining_[end])) continue;
            if (end > start) words_.push_back(remaining_.substr(start, end - start));
            if (line_ends) break;
            start = end + 1;
        }
        text_ = remaining_.substr(0, end);
        remaining_.remove_prefix(
            std::min(end + (remaining_.substr(end, 2) == "\r\n" ? 2 : 1), remaining_.size()));
    }
    return !words_.empty();
}

void LineReader::split_at_signs() {
    for (std::size_t i = 0; i < words_.size(); ++i) {
        const std::string_view word = words_[i];
        for (std::size_t offset = 1; offset < word.size(); ++offset) {
            if (word[offset] != '-' ||
                std::isdigit(static_cast<unsigned char>(word[offset - 1])) == 0)
                continue;
            words_[i] = word.substr(0, offset);
            words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(i) + 1, word.substr(offset));
            break;
        }
    }
}

double LineReader::read_number(std::size_t word) const {
    if (word >= words_.size()) throw make_error("the line is truncated. Download the file again.");
    const auto value = parse_number<double>(words_[word]);
    if (!value || !(std::abs(*value) < 1e12)) {
        throw make_error("expected a number and found {}. Was the file edited?",
                         quote(words_[word]));
    }
    return *value;
}

int LineReader::read_integer(std::size_t word, int low, int high) const {
    const double value = read_number(word);
    if (value < low || value > high || value != std::trunc(value)) {
        throw make_error("expected a whole number from {} to {} and found {}.", low, high,
                         quote(words_[word]));
    }
    return static_cast<int>(value);
}

void check_frequencies(std::vector<double> frequencies, const LineReader& lines,
                       bool may_start_at_0) {
    if (may_start_at_0 && !frequencies.empty() && frequencies.front() == 0)
        frequencies.erase(frequencies.begin());
    if (frequencies.size() < 2 || frequencies.size() > max_frequencies ||
        frequencies.front() < min_frequency || frequencies.back() > 100 ||
        std::ranges::adjacent_find(frequencies, std::greater_equal()) != frequencies.end()) {
        throw lines.make_error("a spectrum needs 2 to {} rising frequencies, from {} to 100 Hz.",
                               max_frequencies, min_frequency);
    }
}

}  // namespace ocean
