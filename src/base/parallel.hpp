#pragma once

#include <cstddef>
#include <functional>

namespace ocean {

/// Calls `task` with each index below `count`, on this thread and up to `threads - 1` others; fewer
/// if the system cannot start them. Stops at the first exception and rethrows it.
void for_each_parallel(int threads, std::size_t count,
                       const std::function<void(std::size_t)>& task);

}  // namespace ocean
