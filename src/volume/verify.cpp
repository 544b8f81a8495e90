#include "volume/verify.hpp"

#include <numeric>
#include <regex>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "volume/volume_sequence.hpp"

namespace ocean {
namespace {

std::set<std::filesystem::path> find_tank_patterns(const std::filesystem::path& directory) {
    static const std::regex numbered(R"((.*?)(-?\d+)(\.vdb))", std::regex::icase);
    // By the name around the number: its fewest digits.
    std::map<std::pair<std::string, std::string>, std::size_t> widths;
    std::set<std::filesystem::path> patterns;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(directory, ignored)) {
        const std::string name = entry.path().filename();
        if (is_manifest(entry.path())) return {};
        if (!to_lowercase(name).ends_with(".vdb")) continue;
        const auto metadata = inspect_frame(entry.path(), CheckLevel::header).metadata;
        if (!metadata) continue;
        std::smatch match;
        if (!std::regex_match(name, match, numbered) ||
            std::abs(parse_number<int>(match.str(2)).value_or(0)) != std::abs(metadata->frame)) {
            patterns.insert(entry.path());
            continue;
        }
        // A hyphen is the number's sign only in a negative frame.
        const std::size_t prefix_length =
            match.length(1) + (metadata->frame >= 0 && match.str(2).starts_with('-') ? 1 : 0);
        const std::size_t width = match.position(3) - prefix_length;
        std::size_t& min_width =
            widths.try_emplace({name.substr(0, prefix_length), match.str(3)}, width).first->second;
        min_width = std::min(min_width, width);
    }
    for (const auto& [parts, width] : widths)
        patterns.insert(directory / (parts.first + std::string(width, '#') + parts.second));
    return patterns;
}

Frames infer_frames(const OutputPattern& pattern) {
    if (!pattern.is_numbered()) {
        const auto metadata =
            inspect_frame(pattern.get_path("volume", 0), CheckLevel::header).metadata;
        return {metadata ? metadata->frame : 1};
    }
    const DirectoryListing listing(pattern, std::vector<std::string>{"volume"});
    if (listing.frames.empty())
        throw Failure("no file matches {}.",
                      (pattern.get_directory() / pattern.format_name()).string());
    const Frames& found = listing.frames.begin()->second;
    int step = 0;
    for (const int frame : found) step = std::gcd(step, frame - found.front());
    return parse_frames(fmt::format("{}-{}x{}", found.front(), found.back(), std::max(step, 1)));
}

VerifyReport check_tank(const OutputPattern& pattern, const Frames& frames, int threads) {
    std::vector<Inspection> files(frames.size());
    for_each_parallel(threads, frames.size(), [&](std::size_t i) {
        files[i] = inspect_frame(pattern.get_path("volume", frames[i]), CheckLevel::pixels);
    });
    // The settings that most files have count as the tank's.
    std::map<std::string, int> counts{{"{}", 0}};
    for (const Inspection& file : files) {
        if (file.metadata) ++counts[file.metadata->settings];
    }
    const Json settings = parse_json(std::ranges::max_element(counts, {}, [](const auto& count) {
                                         return count.second;
                                     })->first);

    VerifyReport report{
        pattern.get_directory() / pattern.format_name(), frames, {"volume"}, {}, {}};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::string mismatch = describe_tank_mismatch(files[i], settings, frames[i]);
        const auto difference = mismatch.empty()
                                    ? std::optional<Difference>()
                                    : Difference{"", mismatch.substr(0, mismatch.size() - 1)};
        if (const auto error = classify_file(files[i], pattern.get_path("volume", frames[i]),
                                             frames[i], difference))
            report.errors.push_back(*error);
    }
    return report;
}

}  // namespace

std::vector<VerifyReport> verify_tanks(const std::filesystem::path& target,
                                       const std::optional<Frames>& frames, int threads) {
    std::vector<VerifyReport> reports;
    for (const std::filesystem::path& name : to_lowercase(target.string()).ends_with(".vdb")
                                                 ? std::set{target}
                                                 : find_tank_patterns(target)) {
        const OutputPattern pattern(name, ".vdb");
        reports.push_back(check_tank(pattern, frames ? *frames : infer_frames(pattern), threads));
    }
    return reports;
}

}  // namespace ocean
