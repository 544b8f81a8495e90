#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace ocean {

void for_each_parallel(int threads, std::size_t count,
                       const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto run_tasks = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) task(i);
        } catch (...) {
            next = count;
            if (!failed.test_and_set()) failure = std::current_exception();
        }
    };
    std::vector<std::jthread> workers;
    try {
        while (workers.size() + 1 < std::min<std::size_t>(threads, count)) {
            workers.emplace_back(run_tasks);
        }
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the others do the work.
    }
    run_tasks();
    workers.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace ocean
