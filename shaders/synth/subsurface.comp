// Linear wave theory at a rest depth, from the spectrum of the height or of its rate. The planes
// are the motion along U, along V and up, and the head of pressure that the rest depth does not
// give.
#include "synth/transform.glsl"

// 1 - exp(-2 x), which keeps its precision for long waves in shallow water.
float one_minus_exp(float x) {
    float t = stable_tanh(x);
    return 2.0 * t / (1.0 + t);
}

vec2 evaluate_field(Wave wave) {
    float k = max(wave.magnitude, tile.k_step);
    float decay = exp(-k * subsurface.depth);
    float surface_term = one_minus_exp(k * tile.depth);
    float bed_term = one_minus_exp(k * max(tile.depth - subsurface.depth, 0.0));
    int plane = part.plane + subsurface.first_plane;
    // sinh k(d - z) / sinh kd, and sinh kz / (sinh kd cosh kd), at the depth z in water d deep.
    float vertical = decay * bed_term / surface_term;
    float head = 2.0 * exp(-min(k * (2.0 * tile.depth - subsurface.depth), 60.0)) *
                 one_minus_exp(k * subsurface.depth) / (surface_term * (2.0 - surface_term));
    // cosh k(d - z) / cosh kd, times what the surface has.
    float horizontal = decay * (2.0 - bed_term) / (2.0 - surface_term) *
                       (subsurface.is_rate != 0 ? (2.0 - surface_term) / surface_term
                                                : subsurface.choppiness * get_orbit_ratio(k));
    float along = plane == 0 ? wave.direction.x : wave.direction.y;
    return plane < 2 ? times_i(wave.height) * (horizontal * along)
                     : wave.height * (plane == 2 ? vertical : head);
}
