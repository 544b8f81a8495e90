#pragma once

#include <chrono>

namespace ocean {

class Stopwatch {
public:
    double get_seconds() const {
        return std::chrono::duration<double>(Timer::now() - start_).count();
    }

private:
    using Timer = std::chrono::steady_clock;
    Timer::time_point start_ = Timer::now();
};

}  // namespace ocean
