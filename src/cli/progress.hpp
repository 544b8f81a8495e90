// Prints a bake's warnings and progress to standard error, for terminals and farm managers.
#pragma once

#include <string>
#include <vector>

#include "bake/bake.hpp"
#include "base/stopwatch.hpp"

namespace ocean::cli {

class Progress : public BakeListener {
public:
    static const std::vector<std::string>& get_style_names();

    /// Throws InputError for an unknown style. When quiet, only warnings are printed.
    Progress(const std::string& style, bool quiet);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() override;

    void on_warning(const std::string& message) override;
    void on_start(const gl::Device& device, std::size_t files) override;
    void on_file_written(int frame) override;
    void on_solver_progress(const std::string& name, double fraction) override;
    /// Replaces on_start() for jobs other than a bake.
    void set_total(std::size_t total, const char* unit);
    /// Prints the summary, on standard output.
    void finish(const BakeResult& result, const OutputPattern& pattern);

private:
    enum class Style { automatic, bar, plain, json, deadline, houdini, tractor, openjd, none };

    void print_farm_line(std::size_t percent) const;
    void clear_bar();

    Style style_;
    bool quiet_;
    Stopwatch total_time_;
    Stopwatch bake_time_;
    const char* unit_ = "files";
    std::size_t total_ = 0;
    std::size_t done_ = 0;
    double last_drawn_ = -1;
    int tenths_solved_ = -1;
};

}  // namespace ocean::cli
