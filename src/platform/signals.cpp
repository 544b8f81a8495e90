#include "platform/signals.hpp"

#include <csignal>
#include <thread>

#include "platform/atomic_file.hpp"
#include "platform/worker_process.hpp"

namespace ocean {

void install_signal_handler() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    // Under nohup it must stay ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaddset(&signals, SIGHUP);
        std::signal(SIGHUP, SIG_DFL);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals] {
        int signal_number = 0;
        sigwait(&signals, &signal_number);
        WorkerProcess::terminate_all();
        remove_temporary_files();
        std::signal(signal_number, SIG_DFL);
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(signal_number);
    }).detach();
}

}  // namespace ocean
