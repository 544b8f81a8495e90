// Atomic file writes: a file appears under its name complete, or not at all.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ocean {

/// An open file. It records the first write error, so that none is missed.
class FileSink {
public:
    explicit FileSink(std::FILE* file) : file_(file) {}
    /// False if this or any earlier write failed.
    bool write(const void* data, std::size_t size, std::uint64_t offset);
    int get_error() const { return error_; }
    std::uint64_t size() const { return size_; }

private:
    std::FILE* file_;
    std::uint64_t position_ = 0;
    std::uint64_t size_ = 0;
    int error_ = 0;
};

/// What to do with a finished temporary file.
enum class Commit {
    create,   ///< Rename it, unless the target exists by now.
    replace,  ///< Rename it over any existing target.
    discard,
};
/// Called just before the rename, and again if Commit::create finds that the target exists. It may
/// throw.
using CommitCheck = std::function<Commit()>;

/// Calls `write_contents` on a temporary file beside `path`, renames it, and returns its size in
/// bytes. Throws WriteError, leaving `path` untouched. If another process removes the temporary
/// file, the write is retried. Without `check`, an existing file is replaced.
std::uint64_t write_atomically(const std::filesystem::path& path,
                               const std::function<void(FileSink&)>& write_contents,
                               const CommitCheck& check = {});
void write_atomically(const std::filesystem::path& path, std::string_view contents,
                      const CommitCheck& check = {});

/// Makes the directory for a file, and throws WriteError unless the file could be written there.
void require_writable(const std::filesystem::path& path);

/// Creates a directory and its parents. Throws WriteError.
void make_directory(const std::filesystem::path& directory);

/// If `name` is a temporary file's name, returns its target's name.
std::optional<std::string> parse_temporary_name(std::string_view name);

/// For a process that is about to exit: removes its temporary files and blocks the creation of
/// more.
void remove_temporary_files();

}  // namespace ocean
