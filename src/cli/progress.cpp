#include "cli/progress.hpp"

#include <unistd.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "platform/environment.hpp"
#include "settings/values.hpp"

namespace ocean::cli {
namespace {

// Unlike fmt::print, this does not throw if the log is gone or full.
void write_log(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

void write_event(const Json& event) {
    write_log(serialize_json(event) + "\n");
}

std::string format_duration(double seconds) {
    const long total_seconds = std::lround(seconds);
    if (seconds < 60) return fmt::format("{:.1f} s", seconds);
    if (total_seconds < 3600)
        return fmt::format("{} min {} s", total_seconds / 60, total_seconds % 60);
    return fmt::format("{} h {} min", total_seconds / 3600, total_seconds / 60 % 60);
}

}  // namespace

const std::vector<std::string>& Progress::get_style_names() {
    static const std::vector<std::string> names{"auto",    "bar",     "plain",  "json", "deadline",
                                                "houdini", "tractor", "openjd", "none"};
    return names;
}

Progress::Progress(const std::string& style, bool quiet) : quiet_(quiet) {
    try {
        style_ = static_cast<Style>(value::find_choice(style, get_style_names()));
    } catch (const InputError& reason) {
        throw InputError("--progress cannot be {}: {}.", quote(style), reason.what());
    }
    if (style_ != Style::automatic) return;
    const bool on_terminal =
        isatty(STDERR_FILENO) != 0 && get_environment_variable("TERM") != "dumb";
    style_ = quiet ? Style::none : on_terminal ? Style::bar : Style::plain;
}

Progress::~Progress() {
    clear_bar();
}

void Progress::on_warning(const std::string& message) {
    if (style_ == Style::json) return write_event({{"event", "warning"}, {"message", message}});
    write_log(fmt::format("Warning: {}\n", message));
}

void Progress::set_total(std::size_t total, const char* unit) {
    total_ = total;
    unit_ = unit;
    bake_time_ = {};
}

void Progress::on_start(const gl::Device& device, std::size_t files) {
    set_total(files, "files");
    if (style_ == Style::json) {
        write_event({{"event", "start"},
                     {"device", device.renderer},
                     {"software", device.is_software},
                     {"total", files}});
    } else if (!quiet_) {
        write_log(fmt::format("Baking {} on {}{}\n", format_count(files, "file"), device.renderer,
                              device.is_software ? ", in software" : ""));
    }
    if (files > 0) print_farm_line(0);
}

void Progress::on_file_written(int frame) {
    const std::size_t before = 100 * done_ / total_;
    const std::size_t percent = 100 * ++done_ / total_;
    const double elapsed = bake_time_.get_seconds();
    const double remaining =
        elapsed * static_cast<double>(total_ - done_) / static_cast<double>(done_);
    const auto format_status = [&] {
        return fmt::format("{:3}%  {}/{} {}  {} left", percent, done_, total_, unit_,
                           format_duration(remaining));
    };
    if (style_ == Style::json) {
        write_event({{"event", "progress"},
                     {"frame", frame},
                     {"done", done_},
                     {"total", total_},
                     {"percent", percent},
                     {"seconds_left", std::round(remaining * 10) / 10}});
    } else if (style_ == Style::bar && elapsed > last_drawn_ + 0.1) {
        constexpr std::size_t width = 30;
        last_drawn_ = elapsed;
        write_log(fmt::format("\r[{:.<{}}] {}\033[K", std::string(width * done_ / total_, '#'),
                              width, format_status()));
    } else if (style_ == Style::plain &&
               (percent / 10 > before / 10 || elapsed > last_drawn_ + 60)) {
        last_drawn_ = elapsed;
        write_log(format_status() + "\n");
    } else if (percent > before && percent < 100) {
        print_farm_line(percent);
    }
}

void Progress::on_solver_progress(const std::string& name, double fraction) {
    const int tenths = static_cast<int>(10 * fraction);
    if (std::exchange(tenths_solved_, tenths) == tenths) return;
    if (style_ == Style::json)
        return write_event({{"event", "solving"}, {"name", name}, {"percent", 10 * tenths}});
    if (!quiet_)
        write_log(fmt::format("Solving {}: {}%{}", name, 10 * tenths,
                              style_ == Style::bar && tenths < 10 ? "\r" : "\n"));
}

void Progress::finish(const BakeResult& result, const OutputPattern& pattern) {
    clear_bar();
    print_farm_line(100);
    if (style_ == Style::json) {
        write_event({{"event", "done"},
                     {"percent", 100},
                     {"files", result.files},
                     {"files_kept", result.files_kept},
                     {"bytes", result.bytes},
                     {"processes", result.processes},
                     {"seconds", total_time_.get_seconds()},
                     {"stage_seconds", result.stage_seconds}});
    }
    if (quiet_) return;
    const std::string directory = pattern.get_directory().string();
    if (result.only && result.files + result.files_kept == 0) {
        fmt::print("The {} of {} is up to date.\n", *result.only, directory);
    } else if (result.files + result.files_kept == 0) {
        fmt::print("Nothing to bake: this chunk has no frames.\n");
    } else if (result.files == 0) {
        fmt::print("Nothing to bake: {} already holds {}.\n", directory,
                   format_count(result.files_kept, "file"));
    } else {
        fmt::print("Baked {} ({}, {}) to {} in {}{}.\n", format_count(result.frames, "frame"),
                   format_count(result.files, "file"),
                   format_bytes(static_cast<double>(result.bytes)), directory,
                   format_duration(total_time_.get_seconds()),
                   result.files_kept > 0
                       ? fmt::format("; kept {}", format_count(result.files_kept, "file"))
                       : "");
    }
}

void Progress::print_farm_line(std::size_t percent) const {
    if (style_ == Style::deadline) write_log(fmt::format("Progress: {}%\n", percent));
    if (style_ == Style::houdini) write_log(fmt::format("ALF_PROGRESS {}%\n", percent));
    if (style_ == Style::tractor) write_log(fmt::format("TR_PROGRESS {}%\n", percent));
    if (style_ == Style::openjd) write_log(fmt::format("openjd_progress: {}\n", percent));
}

void Progress::clear_bar() {
    if (style_ == Style::bar && std::exchange(last_drawn_, -1) >= 0) write_log("\r\033[K");
}

}  // namespace ocean::cli
