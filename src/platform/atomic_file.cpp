#include "platform/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <random>
#include <set>
#include <shared_mutex>
#include <vector>

#include "base/error.hpp"

namespace ocean {
namespace {

// ".NAME.0123456789abcdef.tmp". The digits are random: process numbers repeat across a farm.
constexpr std::size_t temporary_suffix_length = 21;

struct Registry {
    std::shared_mutex creating;
    std::mutex mutex;
    std::set<std::filesystem::path> paths;
};

Registry& get_registry() {
    static Registry instance;
    return instance;
}

// Returns an errno, or 0. NFS cannot rename without replacing, and some file systems cannot link
// either.
int rename_no_replace(const char* from, const char* to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
    if (errno != EINVAL && errno != ENOSYS) return errno;
    if (link(from, to) == 0) {
        unlink(from);
        return 0;
    }
    return errno == EEXIST || std::rename(from, to) != 0 ? errno : 0;
}

class TemporaryFile {
public:
    explicit TemporaryFile(const std::filesystem::path& target) {
        thread_local std::random_device random;
        path_ = target.parent_path() /
                fmt::format(".{}.{:08x}{:08x}.tmp", target.filename().string(), random(), random());
        const std::shared_lock creating(get_registry().creating);
        {
            const std::scoped_lock lock(get_registry().mutex);
            get_registry().paths.insert(path_);
        }
        file_ = std::fopen(path_.c_str(), "wbx");
        error_ = file_ == nullptr ? errno : 0;
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        if (file_ != nullptr) std::fclose(file_);
        if (!renamed_) std::remove(path_.c_str());
        const std::scoped_lock lock(get_registry().mutex);
        get_registry().paths.erase(path_);
    }

    // Returns an errno, or 0. NFS reports a full disk only when the file is closed.
    int commit(const std::filesystem::path& target,
               const std::function<void(FileSink&)>& write_contents, const CommitCheck& check,
               std::uint64_t& size) {
        if (file_ == nullptr) return error_;
        std::setvbuf(file_, buffer_.data(), _IOFBF, buffer_.size());
        FileSink sink(file_);
        write_contents(sink);
        size = sink.size();
        if (sink.get_error() != 0) return sink.get_error();
        if (std::fclose(std::exchange(file_, nullptr)) != 0) return errno;
        const Commit choice = check ? check() : Commit::replace;
        if (choice == Commit::discard) return 0;
        const int error = choice == Commit::create
                              ? rename_no_replace(path_.c_str(), target.c_str())
                          : std::rename(path_.c_str(), target.c_str()) == 0 ? 0
                                                                            : errno;
        renamed_ = error == 0;
        return error;
    }

private:
    std::filesystem::path path_;
    std::vector<char> buffer_ = std::vector<char>(1 << 17);
    std::FILE* file_ = nullptr;
    int error_ = 0;
    bool renamed_ = false;
};

WriteError make_write_error(const std::filesystem::path& path, int error) {
    const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
    const char* advice = "Check that the directory can be written to, or choose another with -o.";
    if (is_full) advice = "Free some space and run the command again: it resumes where it stopped.";
    if (error == EMFILE || error == ENFILE) advice = "Raise `ulimit -n`, or lower --threads.";
    return WriteError("cannot write {}: {}. {}", path.string(), std::strerror(error), advice);
}

}  // namespace

bool FileSink::write(const void* data, std::size_t size, std::uint64_t offset) {
    if (error_ != 0) return false;
    if ((offset != position_ && fseeko(file_, static_cast<off_t>(offset), SEEK_SET) != 0) ||
        std::fwrite(data, 1, size, file_) != size) {
        error_ = errno;
    }
    position_ = offset + size;
    size_ = std::max(size_, position_);
    return error_ == 0;
}

std::uint64_t write_atomically(const std::filesystem::path& path,
                               const std::function<void(FileSink&)>& write_contents,
                               const CommitCheck& check) {
    constexpr int attempts = 20;
    int error = ENOENT;
    for (int attempt = 0;
         attempt < attempts && (error == ENOENT || error == ESTALE || error == EEXIST); ++attempt) {
        std::uint64_t size = 0;
        error = TemporaryFile(path).commit(path, write_contents, check, size);
        if (error == 0) return size;
    }
    throw make_write_error(path, error);
}

void write_atomically(const std::filesystem::path& path, std::string_view contents,
                      const CommitCheck& check) {
    write_atomically(
        path, [&](FileSink& sink) { sink.write(contents.data(), contents.size(), 0); }, check);
}

void make_directory(const std::filesystem::path& directory) {
    std::error_code error;
    if (!directory.empty()) std::filesystem::create_directories(directory, error);
    if (error) throw make_write_error(directory, error.value());
}

void require_writable(const std::filesystem::path& path) {
    make_directory(path.parent_path());
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored))
        throw make_write_error(path, EISDIR);
    write_atomically(path, "", [] { return Commit::discard; });
}

std::optional<std::string> parse_temporary_name(std::string_view name) {
    if (name.size() < temporary_suffix_length + 2 || !name.starts_with('.') ||
        !name.ends_with(".tmp")) {
        return std::nullopt;
    }
    const std::size_t dot = name.size() - temporary_suffix_length;
    if (name[dot] != '.' ||
        name.find_first_not_of("0123456789abcdef", dot + 1) != name.size() - 4) {
        return std::nullopt;
    }
    return std::string(name.substr(1, dot - 1));
}

void remove_temporary_files() {
    get_registry().creating.lock();
    // Never unlocked: a writer that finds its file gone must not go on to report it.
    get_registry().mutex.lock();
    for (const auto& path : get_registry().paths) std::remove(path.c_str());
}

}  // namespace ocean
