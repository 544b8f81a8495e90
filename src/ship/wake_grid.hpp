// A square window that follows a ship, with most of it astern.
#pragma once

#include "settings/layer_descriptor.hpp"
#include "ship/trajectory.hpp"

namespace ocean {

struct WakeGrid {
    const ShipTrajectory* trajectory;
    double top_speed;
    Cascade grid;

    /// The centre of the wake's taper, in metres. It moves smoothly.
    glm::dvec2 get_centre(double seconds) const {
        constexpr int sample_count = 8;
        const double trailing_distance = 0.33 * grid.size - 0.7 * trajectory->length;
        glm::dvec2 sum(0);
        for (int sample = 0; sample < sample_count; ++sample)
            sum += trajectory
                       ->get_pose_at_time(seconds - (sample + 0.5) / sample_count * 2 *
                                                        trailing_distance / top_speed)
                       .position;
        return sum / static_cast<double>(sample_count);
    }

    /// It moves by whole texels, so those stay fixed to the water.
    Window get_window(int frame) const {
        const double step = grid.size / 32;
        const glm::dvec2 middle = get_centre(trajectory->get_seconds(frame));
        const double u = step * (std::round(middle.x / step) - 16);
        const double v = step * (std::round(middle.y / step) - 16);
        return {u, v, u + grid.size, v + grid.size};
    }

    /// The centre of the first texel, in metres.
    glm::dvec2 get_origin(int frame) const {
        const Window window = get_window(frame);
        const double half = grid.size / grid.resolution / 2;
        return {window[0] + half, window[3] - half};
    }
};

}  // namespace ocean
