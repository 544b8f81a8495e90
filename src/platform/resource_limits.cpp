#include "platform/resource_limits.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <thread>
#include <vector>

#include "base/text.hpp"
#include "platform/environment.hpp"

namespace ocean {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();

// The `index`-th word of a file as a positive number. "max", "-1" and a missing file are no limit.
double read_limit(const fs::path& path, int index = 0) {
    std::ifstream file(path);
    std::string word;
    for (int i = 0; i <= index; ++i) file >> word;
    const double value = parse_number<double>(word).value_or(0);
    return value > 0 ? value : unlimited;
}

// The process's cgroups, of version 1 and 2, and those above them: a limit on any of them holds.
std::vector<fs::path> list_cgroup_directories(const fs::path& root) {
    std::vector<fs::path> directories;
    std::ifstream file(root / "proc/self/cgroup");
    for (std::string line; std::getline(file, line);) {
        const auto parts = split(line, ':');
        if (parts.size() < 3) continue;
        directories.push_back(root / "sys/fs/cgroup" / parts[1]);
        for (const fs::path& component : fs::path(parts[2]).relative_path()) {
            directories.push_back(directories.back() / component);
        }
    }
    return directories;
}

}  // namespace

int count_affinity_cpus() {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
    return static_cast<int>(std::thread::hardware_concurrency());
}

int count_allowed_cpus(const fs::path& root) {
    double cpus = count_affinity_cpus();
    const auto apply_limit = [&](double limit) {
        cpus = limit > 0 ? std::fmin(cpus, limit) : cpus;
    };
    for (const fs::path& directory : list_cgroup_directories(root)) {
        apply_limit(read_limit(directory / "cpu.max") / read_limit(directory / "cpu.max", 1));
        apply_limit(read_limit(directory / "cpu.cfs_quota_us") /
                    read_limit(directory / "cpu.cfs_period_us"));
    }
    // Slurm, PBS, Grid Engine, LSF and OpenCue.
    const char* slurm = get_environment_variable("SLURM_CPUS_PER_TASK") ? "SLURM_CPUS_PER_TASK"
                                                                        : "SLURM_CPUS_ON_NODE";
    for (const char* name : {slurm, "NCPUS", "NSLOTS", "LSB_DJOB_NUMPROC", "CUE_THREADS"}) {
        apply_limit(parse_number<double>(get_environment_variable(name).value_or("")).value_or(0));
    }
    return std::max(static_cast<int>(std::ceil(cpus)), 1);
}

double get_allowed_memory(const fs::path& root) {
    double bytes = unlimited;
    std::ifstream file(root / "proc/meminfo");
    for (std::string word; file >> word;) {
        if (word == "MemAvailable:" && file >> bytes) bytes *= 1024;
    }
    for (const fs::path& directory : list_cgroup_directories(root)) {
        bytes = std::min({bytes, read_limit(directory / "memory.max"),
                          read_limit(directory / "memory.limit_in_bytes")});
    }
    return bytes;
}

std::optional<double> get_free_disk_space(const fs::path& directory) {
    std::error_code error;
    fs::path existing = fs::absolute(directory, error);
    while (existing.has_relative_path() && !fs::exists(existing, error)) {
        existing = existing.parent_path();
    }
    const fs::space_info space = fs::space(existing, error);
    if (error || space.capacity == 0) return std::nullopt;
    return static_cast<double>(space.available);
}

}  // namespace ocean
