// Tracks the device's progress without draining its queue.
#pragma once

#include <memory>

#include "gl/objects.hpp"

namespace ocean::gl {

/// Marks the commands issued before its construction, and submits them to the device.
class Fence {
public:
    Fence();
    /// Blocks until those commands have completed. Throws as check_errors() does.
    void wait() const;

private:
    std::unique_ptr<std::remove_pointer_t<GLsync>, PFNGLDELETESYNCPROC> sync_;
};

/// The device's clock at a point in the command stream.
class Timestamp {
public:
    Timestamp();
    void record() const { glQueryCounter(query_.id(), GL_TIMESTAMP); }
    /// Blocks until both have been reached.
    double get_seconds_since(const Timestamp& earlier) const;

private:
    Handle query_;
};

}  // namespace ocean::gl
