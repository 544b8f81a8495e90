// Exception types. Each has its own exit status, and a message that names the cause and the fix.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace ocean {

enum class ExitStatus { success = 0, failed = 1, bad_input = 2, no_device = 3, cannot_write = 4 };

class Error : public std::runtime_error {
public:
    Error(ExitStatus status, const std::string& message)
        : runtime_error(message), status_(status) {}
    ExitStatus get_status() const { return status_; }

private:
    ExitStatus status_;
};

template <ExitStatus exit_status>
struct StatusError : Error {
    template <class... Args>
    explicit StatusError(fmt::format_string<Args...> format, Args&&... args)
        : Error(exit_status, fmt::format(format, std::forward<Args>(args)...)) {}
};

using Failure = StatusError<ExitStatus::failed>;
using InputError = StatusError<ExitStatus::bad_input>;
using DeviceError = StatusError<ExitStatus::no_device>;
using WriteError = StatusError<ExitStatus::cannot_write>;

}  // namespace ocean
