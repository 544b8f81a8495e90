// A ship's white water, bubbles and slick, which are drawn along its track.
#pragma once

#include "ship/wake.hpp"

namespace ocean {

class WakeFoam {
public:
    explicit WakeFoam(Synthesizer& synthesizer);

    /// Leaves the texture bound for ship/wake_foam.comp.
    void draw(const Sea& sea, const WakeGrid& wake_grid, int frame);

private:
    gl::Program program_;
    gl::Buffer track_;
    std::vector<WaveSystem> systems_;     ///< Of the roughest key, each with its height set.
    std::map<int, gl::Handle> textures_;  ///< By resolution.
};

}  // namespace ocean
