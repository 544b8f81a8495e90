#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace ocean {

/// A child process, found on PATH, with a pipe to its standard input. No shell is involved.
class Subprocess {
public:
    /// Throws Failure, with `advice` in its message, if the process cannot be started.
    Subprocess(std::vector<std::string> arguments, std::string_view advice);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    /// Kills the process if it is still running.
    ~Subprocess();

    /// Returns false if the process has closed its input.
    bool write(std::string_view bytes) const;

    /// Closes the process's input and waits. Returns false if its exit status is not 0.
    bool wait_for_exit();

    /// The process's standard output, which is a seekable file.
    std::string read_output() const;

private:
    pid_t child_ = 0;
    int input_ = -1;
    int output_ = -1;
};

}  // namespace ocean
