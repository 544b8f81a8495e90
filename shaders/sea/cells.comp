// The variance of each wave in the heroes' window, row by row.
#include "sea/density.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) writeonly buffer Variances {
    float variances[];
};

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    float variance = 0.0;
    for (int i = 0; i < spectra.count; ++i) {
        variance += compute_cell_variance(spectra.systems[i], cell - spectra.hero_window).x;
    }
    variances[cell.y * 2 * spectra.hero_window + cell.x] = variance;
}
