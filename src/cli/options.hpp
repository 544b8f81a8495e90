// Options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "bake/bake.hpp"
#include "bake/frame_scheduler.hpp"
#include "base/text.hpp"
#include "cli/progress.hpp"
#include "platform/resource_limits.hpp"
#include "settings/preset.hpp"
#include "settings/values.hpp"

namespace ocean::cli {

/// Adds an option that distinguishes an empty value, as from an unset shell variable, from a
/// missing one.
void add_text_option(CLI::App& app, const std::string& flags, std::optional<std::string>& text,
                     const std::string& placeholder, const std::string& help);

template <class Target, class Value>
CLI::Option* add_numeric_option(CLI::App& app, const std::string& flag, Target& target,
                                const value::ValueType<Value>& type, const std::string& help) {
    const auto read = [flag, &target, type](const std::string& text) {
        try {
            target = type.read(parse_flag(flag, "", text).value);
        } catch (const InputError& reason) {
            throw InputError("{} cannot be {}: {}.", flag, quote(text), reason.what());
        }
    };
    return app.add_option_function<std::string>(flag, read, help)->type_name("X");
}

/// Throws InputError that names -f.
std::optional<Frames> parse_frames_option(const std::optional<std::string>& text);

/// Parses as many comma-separated lengths in metres as `format`, such as "U,V", has fields. Throws
/// InputError that names `flag`.
std::vector<double> parse_metres(std::string_view flag, const std::string& text,
                                 std::string_view format);
glm::dvec2 parse_position(std::string_view flag, const std::string& text);

/// The preset, and the flags that change it.
struct SeaOptions {
    std::optional<std::string> preset;
    std::optional<std::string> frames;
    std::optional<std::string> resolution;
    std::optional<std::string> maps;
    std::vector<std::string> sets;

    void add_to(CLI::App& app);
    Preset load() const;
};

/// Prints the sea's warnings, in the coordinator process only.
void print_sea_warnings(const OceanScene& scene, const FrameScheduler& scheduler,
                        WaveTables& waves);

struct MachineOptions {
    std::string device = "auto";
    std::optional<int> threads;

    void add_to(CLI::App& app);
    void add_threads_to(CLI::App& app);
    /// Throws InputError unless `device` is a comma-separated list of valid choices.
    std::vector<gl::DeviceChoice> parse_devices() const;
    /// For commands that use one device. Throws InputError for a list.
    gl::DeviceChoice get_device_choice() const;
    int get_thread_budget() const { return threads.value_or(count_allowed_cpus()); }
    /// For reading frames, which gains nothing from more threads than CPUs.
    int get_reader_threads() const { return std::min(get_thread_budget(), count_affinity_cpus()); }
    /// LP_NUM_THREADS holds unless --threads is given.
    bool keeps_software_pool() const;
    /// For commands that only draw: llvmpipe gets the whole budget.
    gl::Context open_device() const;
    FrameScheduler::Request make_scheduler_request(const Frames& frames) const {
        return {frames, get_device_choice(), get_thread_budget(), keeps_software_pool()};
    }
};

/// The options that determine a bake's output.
struct BakeOptions {
    SeaOptions sea;
    MachineOptions machine;
    std::optional<std::string> output;
    bool overwrite = false;
    std::optional<std::string> only;

    void add_to(CLI::App& app);
    void add_overwrite_to(CLI::App& app);
    BakeRequest make_request(const Preset& preset) const;
};

/// How a long job is split, and what it prints.
struct RunOptions {
    std::optional<std::string> chunk;
    std::string style = "auto";
    bool quiet = false;

    void add_to(CLI::App& app);
    Progress make_progress() const;
    /// The frames that --chunk selects. Throws InputError if `pattern` gives two frames one name.
    Frames select_own_chunk(const Frames& frames, const OutputPattern& pattern) const;
};

void add_quiet_flag(CLI::App& app, bool& quiet);

void print_warning(const std::string& message);

}  // namespace ocean::cli
