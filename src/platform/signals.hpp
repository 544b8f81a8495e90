#pragma once

namespace ocean {

/// From now on SIGINT, SIGTERM and SIGHUP remove the temporary files of this process and its
/// children, and then kill it, at once and by the same signal. Call it before any other thread is
/// made.
void install_signal_handler();

}  // namespace ocean
