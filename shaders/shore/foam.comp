// The surf's fronts and the patches that trail them, or with one plane their sum. With SPRAY, the
// fronts as a vector; with TRACES, its bubbles and the wet ground.
#include "common/complex.glsl"
#include "common/noise.glsl"
#include "shore/surf.glsl"

vec4 sample_noise(float metres, uint salt) {
    mat2x4 positions = get_quad_uv();
    float cells = tile.resolution / tile.texels_per_metre / metres;
    return sample_flow(make_lattice(get_golden_heading(int(salt)), cells, cells), positions[0],
                       positions[1], salt)
        .x;
}

mat3x4 compose() {
    Breaker b = compute_breaker();
    vec4 depth = READ(DEPTH);
    vec4 is_sea = step(READ(SINK), vec4(1e-3)) * b.shoaling_weight;
    vec4 local_height = surf.height * max(READ(EXPOSURE), 0.0);
    // Behind a bar the waves are smaller, and have stopped breaking.
    vec4 is_limited = smoothstep(0.5, 0.85, READ(LIMITING_DEPTH) / max(depth, 0.02));
    vec4 zone = smoothstep(0.35, 1.0, local_height / max(depth, 0.02)) *
                smoothstep(0.05, 0.4, local_height) * is_sea;
    vec4 rocks = READ(ROCKS) * smoothstep(0.2, 2.0, local_height) * is_sea;
#if TRACES
    vec4 wet = (1.0 - smoothstep(0.6, 1.0, -depth / (0.2 * local_height + 0.03))) * is_sea *
               (1.0 - smoothstep(0.2, 1.0, depth));
    return mat3x4(min(0.3 * zone + 0.5 * rocks, 1.0), vec4(0.0), wet);
#else
    vec4 noise = 0.6 * sample_noise(17.0, 1u) + 0.4 * sample_noise(5.5, 2u);
    vec4 breaking = smoothstep(0.85, 1.2, b.excess * (1.0 + 0.25 * noise)) *
                    max(is_limited, 1.0 - smoothstep(0.5, 1.2, depth)) * is_sea *
                    smoothstep(0.02, 0.15, b.size * max(READ(SWASH), 1.0));
    // In periods, from a little ahead of the crest.
    vec4 age = fract((0.75 + 0.3 * noise - atan(b.sine, b.cosine + 1e-9)) / (2.0 * PI));
    vec4 onset = smoothstep(0.0, 0.05, age) * (1.0 - smoothstep(0.9, 1.0, age));
    vec4 sheet = (b.level + depth) / (0.25 * b.run_up + 0.01);
    // Only the uprush has a rim. The backwash is a clear film.
    vec4 edge = exp(-sheet * sheet) * smoothstep(0.01, 0.1, b.run_up) *
                smoothstep(-0.4, 0.7, 0.6 * b.cosine + 0.8 * b.sine + 0.7 * noise);
    // A bore is thick in some places, and torn into tongues in others.
    vec4 tongues = exp2(1.1 * sample_noise(9.0, 3u) + 0.8 * sample_noise(3.1, 4u));
    vec4 fronts = min(breaking * onset * 1.5 * sqrt(tongues) * exp(-17.0 * age / tongues), 1.0) *
                  smoothstep(0.0, 0.5, depth);
    fronts = max(fronts, rocks * smoothstep(0.3, 1.2, b.level / (0.3 * local_height + 0.05)) * 0.8);
#if SPRAY
    return mat3x4(fronts * surf.downwind.x, fronts * surf.downwind.y, vec4(0.0));
#endif
    vec4 patches =
        breaking * onset * 0.9 * exp(-2.4 * age / sqrt(tongues)) + 0.15 * zone * (1.0 + noise);
    patches = patches * mix(vec4(0.25), vec4(1.0), smoothstep(0.0, 0.28, b.level + depth)) +
              0.45 * rocks * (1.0 + noise) * (0.65 + 0.55 * b.cosine) + 0.55 * edge * is_sea;
    // Thin sheets run up over one another, each with a lobed rim.
    vec4 water = b.level + depth + 0.13 * abs(sample_noise(11.0, 5u)) + 0.1 * noise;
    vec4 behind = fract(water / 0.27);
    patches += 0.7 * smoothstep(0.0, 0.14, behind) * exp(-4.5 * behind) *
               (1.0 - smoothstep(0.4, 0.9, water)) * smoothstep(0.02, 0.1, b.run_up) * is_sea;
    patches = min(patches, 1.0 - fronts);
    return PLANES == 1 ? make_single_plane(fronts + patches) : mat3x4(fronts, patches, vec4(0.0));
#endif
}
