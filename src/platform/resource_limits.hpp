// The CPU, memory and disk space available to the process.
#pragma once

#include <filesystem>
#include <optional>

namespace ocean {

/// The number of CPUs in the process's affinity mask.
int count_affinity_cpus();

/// The minimum of that count, the cgroup quotas, and a job scheduler's allocation. `root` is the
/// directory that contains /proc and /sys.
int count_allowed_cpus(const std::filesystem::path& root = "/");

/// In bytes: the minimum of the available memory and the cgroup limits.
double get_allowed_memory(const std::filesystem::path& root = "/");

/// Free bytes on the file system of `directory`, which need not exist yet. Returns nothing if the
/// file system reports no capacity.
std::optional<double> get_free_disk_space(const std::filesystem::path& directory);

}  // namespace ocean
