// A forked worker process, and its message socket. Processes are needed because llvmpipe runs only
// one context's shaders at a time within a process.
//
// The child ignores termination signals. It exits when its socket closes, which also happens if the
// parent is killed.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "base/json.hpp"

namespace ocean {

class Socket {
public:
    int descriptor = -1;

    /// A message to a closed socket is dropped.
    void send(const Json& message) const;
    /// Blocks for a message. Returns nothing once the peer has closed the socket.
    std::optional<Json> receive() const;
    /// As send() and receive(), for raw bytes of any length.
    void send_bytes(std::string_view bytes) const;
    std::optional<std::string> receive_bytes() const;

    /// In a child: from now on, when the socket closes, its temporary files are removed and it
    /// exits at once.
    void exit_on_close() const;
};

class WorkerProcess {
public:
    /// Runs `body` in the child. Call it while the process has one thread, and so before OpenGL is
    /// loaded.
    explicit WorkerProcess(const std::function<void(const Socket&)>& body);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    /// Terminates the child.
    ~WorkerProcess();

    /// For a process that is about to exit: terminates all workers, and blocks any thread that then
    /// creates or destroys one.
    static void terminate_all();

    Socket socket;

private:
    void shut_down_socket() const;
    void wait_for_exit() const;

    pid_t child_ = -1;
};

}  // namespace ocean
