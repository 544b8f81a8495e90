#include "platform/worker_process.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "platform/atomic_file.hpp"

namespace ocean {
namespace {

constexpr std::size_t max_message_size = 1 << 14;

struct WorkerRegistry {
    std::mutex mutex;
    std::set<WorkerProcess*> workers;
};

WorkerRegistry& get_worker_registry() {
    static WorkerRegistry instance;
    return instance;
}

}  // namespace

void Socket::send(const Json& message) const {
    const std::string text = serialize_json(message);
    ::send(descriptor, text.data(), text.size(), MSG_NOSIGNAL);
}

std::optional<Json> Socket::receive() const {
    std::string text(max_message_size, '\0');
    const ssize_t size = TEMP_FAILURE_RETRY(recv(descriptor, text.data(), text.size(), 0));
    if (size <= 0) return std::nullopt;
    return Json::parse(text.substr(0, size));
}

void Socket::send_bytes(std::string_view bytes) const {
    send(bytes.size());
    for (std::size_t sent = 0; sent < bytes.size(); sent += max_message_size) {
        const std::string_view part = bytes.substr(sent, max_message_size);
        TEMP_FAILURE_RETRY(::send(descriptor, part.data(), part.size(), MSG_NOSIGNAL));
    }
}

std::optional<std::string> Socket::receive_bytes() const {
    const std::optional<Json> size = receive();
    if (!size) return std::nullopt;
    std::string bytes(size->get<std::size_t>(), '\0');
    for (std::size_t received = 0; received < bytes.size(); received += max_message_size) {
        if (TEMP_FAILURE_RETRY(recv(descriptor, &bytes[received], bytes.size() - received, 0)) <= 0)
            return std::nullopt;
    }
    return bytes;
}

void Socket::exit_on_close() const {
    std::thread([socket = *this] {
        socket.receive();
        remove_temporary_files();
        _exit(0);
    }).detach();
}

WorkerProcess::WorkerProcess(const std::function<void(const Socket&)>& body) {
    const std::scoped_lock lock(get_worker_registry().mutex);
    std::array<int, 2> sockets{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, sockets.data()) == 0) child_ = fork();
    if (child_ < 0) {
        throw Failure("cannot start a process: {}. Lower --threads.", std::strerror(errno));
    }
    if (child_ == 0) {
        for (const int signal_number : {SIGINT, SIGTERM, SIGHUP})
            std::signal(signal_number, SIG_IGN);
        for (const WorkerProcess* sibling : get_worker_registry().workers)
            close(sibling->socket.descriptor);
        close(sockets[0]);
        // An exception must not unwind into the parent's code.
        [&]() noexcept { body({sockets[1]}); }();
        _exit(0);
    }
    close(sockets[1]);
    socket = {sockets[0]};
    get_worker_registry().workers.insert(this);
}

WorkerProcess::~WorkerProcess() {
    const std::scoped_lock lock(get_worker_registry().mutex);
    get_worker_registry().workers.erase(this);
    shut_down_socket();
    wait_for_exit();
    close(socket.descriptor);
}

void WorkerProcess::terminate_all() {
    get_worker_registry().mutex.lock();
    for (const WorkerProcess* worker : get_worker_registry().workers) worker->shut_down_socket();
    for (const WorkerProcess* worker : get_worker_registry().workers) worker->wait_for_exit();
}

// A stopped child must resume to remove its temporary files.
void WorkerProcess::shut_down_socket() const {
    shutdown(socket.descriptor, SHUT_RDWR);
    kill(child_, SIGCONT);
}

void WorkerProcess::wait_for_exit() const {
    constexpr double timeout_seconds = 1;
    for (const Stopwatch stopwatch; waitpid(child_, nullptr, WNOHANG) == 0;) {
        if (stopwatch.get_seconds() > timeout_seconds) {
            kill(child_, SIGKILL);
            return;
        }
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
}

}  // namespace ocean
