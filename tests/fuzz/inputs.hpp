// Feeds any bytes to every reader of user input. Only InputError may come out.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/error.hpp"
#include "sea/measured.hpp"
#include "settings/frames.hpp"
#include "shore/bed.hpp"

namespace test {

/// False if a reader took the text and made nonsense of it.
inline bool handles_input(std::string_view text) {
    const auto attempt = [](const auto& read) {
        try {
            return read();
        } catch (const ocean::InputError&) {
            return true;
        }
    };
    const auto is_valid = [](const ocean::Record& record) {
        return std::ranges::all_of(ocean::tabulate_record(record).values,
                                   [](float v) { return std::isfinite(v) && v >= 0; });
    };
    const auto is_read_validly = [&](const ocean::RecordFormat& format) {
        format.matches(text);
        return attempt([&] { return is_valid(format.read(text, {"fuzz", {}, 1})); }) &&
               attempt([&] { return is_valid(format.read(text, {"fuzz", {}, 3})); });
    };
    const auto is_complete_grid = [&] {
        const ocean::Raster<float> bed = ocean::read_ascii_grid(text).values;
        return std::ssize(bed.values) == std::ptrdiff_t{bed.width} * bed.height && bed.width > 1;
    };
    return std::ranges::all_of(ocean::get_record_formats(), is_read_validly) &&
           attempt(is_complete_grid) && attempt([&] {
               return ocean::parse_frames(ocean::format_frames(ocean::parse_frames(text))) ==
                      ocean::parse_frames(text);
           });
}

}  // namespace test
