// Identifies and validates a frame file of any format.
#pragma once

#include <filesystem>
#include <optional>

#include "output/image.hpp"
#include "settings/layer_descriptor.hpp"
#include "settings/output_format.hpp"

namespace ocean {

/// The header fields that identify a frame and its bake.
struct FrameMetadata {
    int version = format_version;
    std::string sequence;
    int frame = 0;
    std::string settings;               ///< As JSON.
    std::optional<Window> window = {};  ///< Of a layer.
};

enum class CheckLevel {
    header,
    length,  ///< Also that the file reaches to the end of its last chunk.
    pixels,  ///< Also that every chunk decodes, and to the pixels of the header's checksum.
};

struct Inspection {
    enum class State {
        absent,
        truncated,  ///< Truncated or zero-filled, as by a crashed writer or node.
        valid,
        damaged,       ///< Of full length, but its contents have changed.
        edited,        ///< One of our frames that another program has saved again.
        unrecognized,  ///< Anything else, such as another program's image or a FIFO.
        unreadable,    ///< A system error prevented reading it.
    };

    State state = State::absent;
    std::optional<FrameMetadata> metadata = {};
    int width = 0;
    int height = 0;
    std::string channels = {};
    int error = 0;  ///< The errno of an unreadable file.

    /// Whether the frame is still to be written.
    bool is_missing() const { return state == State::absent || state == State::truncated; }
};

/// The extension of `path` selects the format. It never blocks, even on a FIFO. With
/// CheckLevel::pixels, `image` receives the pixels unless it is null.
Inspection inspect_frame(const std::filesystem::path& path, CheckLevel check_level,
                         Image* image = nullptr);

/// The top mipmap level of a frame. Throws Failure unless the file is valid and its checksum
/// matches.
Image read_frame(const std::filesystem::path& path);

}  // namespace ocean
