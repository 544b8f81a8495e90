// Runs the real program, in a directory of its own, and reads what it writes with OpenEXR's C++
// library.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace test {

namespace fs = std::filesystem;
using ocean::Json;

/// One channel, row by row from the top.
struct Plane {
    int size = 0;
    std::vector<double> values;

    /// Wraps around.
    double operator()(int column, int row) const {
        return values[((row % size + size) % size) * size + (column % size + size) % size];
    }
    bool operator==(const Plane&) const = default;
    double get_mean() const;
    double get_rms() const;
    double get_peak() const;
};

Plane operator-(const Plane& a, const Plane& b);
Plane operator*(double factor, const Plane& plane);
double compute_correlation(const Plane& a, const Plane& b);

/// R, G and B, or Y.
using Pixels = std::vector<Plane>;
Pixels read_exr(const fs::path& path);

struct ProcessResult {
    int status;
    std::string out;
    std::string err;
};

inline bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// |value / expected - 1|, which fails any comparison if either is NaN.
inline double compute_relative_error(double value, double expected) {
    return std::abs(value / expected - 1);
}

/// For a case that measures by many bakes of code that others cover. Under the sanitizers those
/// would take CI past its time.
const doctest::test_suite many_bakes("many bakes");

/// Ends the suite as skipped. It belongs before the first check of a file.
[[noreturn]] void skip_suite(const std::string& reason);

class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    fs::path get_path(const std::string& name) const { return directory_ / name; }
    void write_file(const std::string& name, const std::string& text) const;
    std::string read_file(const std::string& name) const;
    /// Every file in a directory, hidden ones too, by name.
    std::map<std::string, std::string> read_directory(const std::string& directory) const;

    /// Runs a shell command in the directory. "$OCEAN_BAKE" is the program.
    ProcessResult run_shell(const std::string& command) const;
    ProcessResult run(const std::string& arguments) const {
        return run_shell("\"$OCEAN_BAKE\" " + arguments);
    }
    /// Requires success.
    ProcessResult run_checked(const std::string& arguments) const;

    /// Requires this status, and returns the messages.
    std::string run_expecting_error(int status, const std::string& arguments) const;

    /// Bakes default settings in z-up axes, changed by "key=value key=value ...". Returns the
    /// directory.
    std::string bake(const std::string& keys, const std::string& flags = "-f 1");
    Json get_info(const std::string& keys) const;
    Pixels read_frame(const std::string& directory, int frame_number = 1,
                      const std::string& map = "displacement") const;
    /// One frame of one map.
    Pixels bake_frame(const std::string& keys, int frame_number = 1,
                      const std::string& map = "displacement");

private:
    fs::path directory_;
    int bake_count_ = 0;
};

}  // namespace test
