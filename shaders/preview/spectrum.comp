// The variance per unit of log(k) and of angle, on a disc with long waves at its centre.
#include "preview/inputs.glsl"
#include "sea/density.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(std430, binding = 0) writeonly buffer Energy {
    float energy[];
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (max(pixel.x, pixel.y) >= disc.side) return;
    vec2 position = (2.0 * (vec2(pixel) + 0.5) / float(disc.side) - 1.0) * vec2(1.0, -1.0);
    float k = disc.k_range.x * pow(disc.k_range.y / disc.k_range.x, length(position));
    float sum = 0.0;
    for (int i = 0; i < spectra.count; ++i)
        sum += evaluate_density(spectra.systems[i], k * normalize(position)).x;
    energy[pixel.y * disc.side + pixel.x] = sum * k * k;
}
