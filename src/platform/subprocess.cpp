#include "platform/subprocess.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "base/error.hpp"

namespace ocean {

Subprocess::Subprocess(std::vector<std::string> arguments, std::string_view advice)
    : output_(memfd_create("output", MFD_CLOEXEC)) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);

    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> pipe_ends{-1, -1};
    int error = pipe2(pipe_ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, pipe_ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_, STDOUT_FILENO);
    if (error == 0)
        error = posix_spawnp(&child_, argv.front(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(pipe_ends[0]);
    input_ = pipe_ends[1];
    if (error != 0)
        throw Failure("cannot run {}: {}. {}", arguments.front(), std::strerror(error), advice);
}

Subprocess::~Subprocess() {
    if (child_ != 0) {
        kill(child_, SIGKILL);
        wait_for_exit();
    }
    close(output_);
}

bool Subprocess::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = TEMP_FAILURE_RETRY(::write(input_, bytes.data(), bytes.size()));
        if (count < 0) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

bool Subprocess::wait_for_exit() {
    close(input_);
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    return status == 0;
}

std::string Subprocess::read_output() const {
    std::string text(std::max<off_t>(lseek(output_, 0, SEEK_END), 0), '\0');
    text.resize(std::max<ssize_t>(pread(output_, text.data(), text.size(), 0), 0));
    return text;
}

}  // namespace ocean
