// The white water of a ship. `run` is how far it has gone since its bow or its stern was here.
#include "ship/inputs.glsl"

// From the track to the middle of the bow wave's band, which at first follows the hull.
float get_band_offset(float run) {
    float halves = run / (0.5 * hull.size.x);
    float fore = max(halves * (2.0 - halves), 1e-6);
    return 0.6 * hull.size.y * (halves < 1.0 ? pow(fore, 0.7) : pow(halves, 0.48));
}

float get_band_width(float run) {
    return 0.1 * hull.size.y + 0.014 * run;
}

// Half the width of the bubbles (Zilman, Zapolski and Marom 2004).
float get_bubble_half_width(float run) {
    return max(0.95 * pow(hull.size.y, 0.8) * pow(run + 1e-3, 0.2), 0.5 * hull.size.y);
}
