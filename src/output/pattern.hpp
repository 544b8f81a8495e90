// The directory and the file names of a bake.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocean {

class OutputPattern {
public:
    struct Match {
        std::string sequence;      ///< Empty if the pattern has no {map}.
        std::optional<int> frame;  ///< Empty if it has no frame number.
    };

    /// From the text of -o: a directory, or a pattern that ends in the extension. Throws
    /// InputError.
    explicit OutputPattern(const std::filesystem::path& output,
                           std::string_view extension = ".exr");

    /// Throws InputError unless the pattern gives distinct names to this many sequences and frames.
    void require_distinct(std::size_t sequences, std::size_t frames) const;

    bool is_numbered() const { return digits_ > 0; }
    const std::filesystem::path& get_directory() const { return directory_; }
    std::filesystem::path get_manifest_path() const;
    std::filesystem::path get_path(std::string_view sequence, int frame) const;

    /// The file name, with the frame number as a run of # and the sequence filled in.
    std::string format_name(std::string_view sequence = "{map}") const;

    /// Parses a file name into one of the given sequences and a frame number.
    using Matcher = std::function<std::optional<Match>(std::string_view name)>;
    Matcher make_matcher(const std::vector<std::string>& sequences) const;

private:
    std::filesystem::path directory_;
    std::string prefix_;  ///< The name up to the frame number; all of it if there is none.
    std::string suffix_;
    int digits_ = 0;
};

}  // namespace ocean
