// Tokenises text line by line, and tracks the line number for error messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {

class LineReader {
public:
    LineReader(std::string_view text, const std::filesystem::path& file);

    /// Moves to the next line that has words; false at the end.
    bool read_line();
    const std::vector<std::string_view>& get_words() const { return words_; }
    bool line_ends_with(char c) const { return trim(text_).ends_with(c); }
    bool is_last_line() const { return trim(remaining_).empty(); }

    std::string_view get_line() const { return text_; }
    /// Splits adjacent numbers on this line, as in "-658-1063".
    void split_at_signs();

    /// A word of this line as a finite number.
    double read_number(std::size_t word) const;
    /// A word of this line as an integer.
    int read_integer(std::size_t word, int low, int high) const;

    /// An error that names the file and this line.
    template <class... Args>
    InputError make_error(fmt::format_string<Args...> format, Args&&... args) const {
        return InputError("{}:{}: {}", file_, std::max(line_number_, 1),
                          fmt::format(format, std::forward<Args>(args)...));
    }

    /// The error for a file that ends before `what`.
    InputError make_truncation_error(std::string_view what) const {
        return make_error("the file ends where {} should follow. Download it again.", what);
    }

private:
    std::string_view text_;
    std::string_view remaining_;
    std::string file_;
    int line_number_ = 0;
    std::vector<std::string_view> words_;
};

/// Throws unless `frequencies` are plausible for waves, in rising order, and at least two. With
/// `may_start_at_0`, a first one of 0 is passed over.
void check_frequencies(std::vector<double> frequencies, const LineReader& lines,
                       bool may_start_at_0 = false);

}  // namespace ocean
