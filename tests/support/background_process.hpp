// The program, running beside the test.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/program.hpp"

namespace test {

// Standard error comes through a pipe, so that a limit on file sizes hits only the bake.
class BackgroundProcess {
public:
    BackgroundProcess(const Sandbox& sandbox, const std::string& arguments,
                      rlim_t file_limit = RLIM_INFINITY) {
        const std::string command =
            fmt::format("cd '{}' && exec \"$OCEAN_BAKE\" {} -q --progress deadline",
                        sandbox.get_path("").string(), arguments);
        std::array<int, 2> pipe_ends{};
        REQUIRE(pipe2(pipe_ends.data(), O_CLOEXEC) == 0);
        pid_ = fork();
        if (pid_ == 0) {
            const rlimit limit{file_limit, file_limit};
            setrlimit(RLIMIT_FSIZE, &limit);
            dup2(pipe_ends[1], STDERR_FILENO);
            execlp("bash", "bash", "-c", command.c_str(), nullptr);
            _exit(127);
        }
        close(pipe_ends[1]);
        log_ = pipe_ends[0];
    }

    void wait_for_output(const std::string& text) {
        for (char c = 0; !output_.ends_with(text) && read(log_, &c, 1) == 1;) output_ += c;
    }
    const std::string& get_output() const { return output_; }
    void send_signal(int signal) const { kill(pid_, signal); }

    int wait_for_exit(int signal = 0) {
        if (signal != 0) kill(pid_, signal);
        wait_for_output("never said");
        close(log_);
        int status = 0;
        waitpid(pid_, &status, 0);
        return status;
    }

private:
    pid_t pid_;
    int log_;
    std::string output_;
};

}  // namespace test
