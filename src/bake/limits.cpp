#include "bake/limits.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/resource_limits.hpp"

namespace ocean {

void require_half_fits(const std::vector<Sequence>& sequences, const OutputFormat& format,
                       const SeaState& state) {
    constexpr double max_half = 65504;
    for (const Sequence& sequence : sequences) {
        const Map& map = *sequence.map;
        if (format.type != PixelType::half || !map.has_trait(Map::length)) continue;
        const double bound =
            format.get_units_per_metre() *
            (map.has_trait(Map::rate) ? state.velocity_bound
                                      : std::max(state.vertical_bound, state.horizontal_bound));
        if (bound > max_half) {
            throw InputError(
                "output.type cannot be \"half\": this sea's {} reaches {:.0f} and half ends at {}. "
                "Set it to float{}.",
                map.name, bound, max_half,
                format.units == Units::centimetres ? ", or output.units to m" : "");
        }
    }
}

// How well a sea compresses is known only by trying, so if the worst case does not fit, the first
// file of each sequence is encoded to find out.
void require_disk_space(const Store& store, const OutputFormat& format, Baker& baker) {
    const OutputPattern& pattern = store.get_pattern();
    const std::optional<double> free = get_free_disk_space(pattern.get_directory());
    std::map<const Sequence*, double> counts;
    std::vector<FrameFile> samples;
    for (const FrameFile& file : store.get_pending_files()) {
        if (counts[file.sequence]++ == 0) samples.push_back(file);
    }
    double upper_bound = 0;
    for (const auto& [sequence, count] : counts)
        upper_bound += count * get_max_frame_size({*sequence}, format);
    if (!free || upper_bound <= *free) return;

    double required = 0;
    for (const FrameFile& file : samples) {
        required += counts[file.sequence] * static_cast<double>(baker.measure_file_size(file));
    }
    // Frames differ slightly in size, so a bake that might fit is allowed.
    const double tolerance = format.compression == Compression::none ? 0 : 0.05 * required;
    std::error_code error;
    if (std::filesystem::exists(pattern.get_directory(), error)) {
        for (const FrameFile& file : store.get_pending_files()) {
            const auto replaced = std::filesystem::file_size(
                pattern.get_path(file.sequence->name, file.frame), error);
            if (!error) required -= static_cast<double>(replaced);
        }
    }
    if (required - tolerance > *free) {
        throw WriteError(
            "no space for this bake: it needs about {} and {} has {} free. Free some space, bake "
            "fewer "
            "frames, or set output.type to half.",
            format_bytes(required), pattern.get_directory().string(), format_bytes(*free));
    }
}

double get_max_frame_size(const std::vector<Sequence>& sequences, const OutputFormat& format) {
    double bytes = 0;
    for (const Sequence& sequence : sequences) {
        bytes += sequence.get_layout(format).get_max_file_size();
    }
    return bytes;
}

}  // namespace ocean
