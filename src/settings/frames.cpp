#include "settings/frames.hpp"

#include <algorithm>
#include <cstdint>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ocean {
namespace {

std::int64_t parse_frame_number(std::string_view text) {
    const auto number = parse_number<std::int64_t>(trim(text));
    if (!number) throw InputError("write frames as 7, 1-240, 1-240x2, 1,5,10-20 or -10--1");
    if (*number < -max_frame_number || *number > max_frame_number) {
        throw InputError("frame numbers go from -{0} to {0}", max_frame_number);
    }
    return *number;
}

void append_range(Frames& frames, std::string_view range) {
    std::int64_t step = 1;
    if (const std::size_t x = range.find_first_of("xX"); x != std::string_view::npos) {
        step = parse_frame_number(range.substr(x + 1));
        range = range.substr(0, x);
        if (step < 1) throw InputError("the step after x must be 1 or more");
    }
    const std::size_t dash = range.find('-', 1);
    const std::int64_t first = parse_frame_number(range.substr(0, dash));
    const std::int64_t last =
        dash == std::string_view::npos ? first : parse_frame_number(range.substr(dash + 1));
    if (last < first) throw InputError("the range runs backwards; write {}-{}", last, first);
    if (std::ssize(frames) + (last - first) / step >= max_frame_count) {
        throw InputError("a list holds at most {} frames", max_frame_count);
    }
    for (std::int64_t frame = first; frame <= last; frame += step) {
        frames.push_back(static_cast<int>(frame));
    }
}

}  // namespace

Frames parse_frames(std::string_view text) {
    if (text.find(':') != std::string_view::npos) {
        throw InputError(
            "\":\" means different things on different farms; write a range as 1-240, and every "
            "second frame with x, as 1-240x2");
    }
    Frames frames;
    for (const std::string_view range : split(text, ',')) append_range(frames, trim(range));
    std::ranges::sort(frames);
    frames.erase(std::ranges::unique(frames).begin(), frames.end());
    return frames;
}

std::string format_frames(const Frames& frames) {
    std::string text;
    for (std::size_t first = 0; first < frames.size();) {
        const int step = first + 1 < frames.size() ? frames[first + 1] - frames[first] : 1;
        std::size_t last = first;
        while (last + 1 < frames.size() && frames[last + 1] - frames[last] == step) ++last;
        if (step > 1 && last < first + 3) last = first;

        text += fmt::format("{}{}", first > 0 ? "," : "", frames[first]);
        if (last > first) text += fmt::format("-{}", frames[last]);
        if (last > first && step > 1) text += fmt::format("x{}", step);
        first = last + 1;
    }
    return text;
}

std::string format_frames_briefly(const Frames& frames) {
    constexpr std::size_t max_length = 200;
    std::string text = format_frames(frames);
    if (text.size() <= max_length) return text;
    return fmt::format("{},... ({} in all)", text.substr(0, text.rfind(',', max_length)),
                       frames.size());
}

Frames merge_frames(const Frames& a, const Frames& b) {
    Frames merged;
    std::ranges::set_union(a, b, std::back_inserter(merged));
    return merged;
}

Frames select_chunk(const Frames& frames, int index, int count) {
    const auto get_boundary = [&](int chunk_index) {
        return frames.begin() + (std::ssize(frames) * chunk_index + count - 1) / count;
    };
    return {get_boundary(index - 1), get_boundary(index)};
}

}  // namespace ocean
