// Foam: the fronts, the patches that they leave, and the streaks between those. No two cover the
// same water, so with one plane it is their sum.
#include "foam/amount.glsl"
#include "foam/cut.glsl"
#include "synth/compose.glsl"

#define ENLARGED_STREAKS(plane)              \
    (STREAKS_BITS == SIZE_BITS ? READ(plane) \
                               : sample_bilinear(plane, make_upsampling_footprint(STREAKS_BITS)))

// A few bright threads among many faint ones. Over even ranks the mean is `amount`.
vec4 shade_threads(vec4 amount, vec4 rank) {
    vec4 thin = min(amount, 0.16);
    vec4 extent = sqrt(thin / 0.16);
    vec4 core = max(1.0 - rank / (extent + 1e-6), 0.0);
    vec4 square = core * core;
    vec4 value = 0.8 * extent * square * square;
    return mix(value, vec4(1.0), min((amount - thin) / 0.84, 1.0));
}

mat3x4 compose() {
    vec4 lace = READ(GRAIN);
    vec4 noise = 2.0 * READ(GRAIN + 1) - 1.0;
    Footprint footprint = make_upsampling_footprint(EXCESS_BITS);
    // The noise scales a front, so that even a strong one breaks into tongues.
    vec4 fronts =
        clamp((sample_bilinear(EXCESS + 1, footprint) + EDGE_NOISE) * (2.3 + 1.6 * noise) - 0.9,
              0.0, 1.0);
    // Part of a patch is a thin sheet between its threads, which is what a renderer cuts finer lace
    // from.
    vec4 patches =
        foam.max_density * compute_amount(sample_bilinear(EXCESS, footprint) + EDGE_NOISE * noise);
    patches = mix(patches, cut_pattern(patches, lace, 1.1), 0.55);
    patches = max(patches - fronts, 0.0);

    vec4 streaks = vec4(0.0);
#ifdef STREAKS
    vec4 amount =
        foam.even_streaks +
        foam.residue_streaks * sample_bilinear(DRIFT, make_upsampling_footprint(DRIFT_BITS));
    streaks = shade_threads(amount, ENLARGED_STREAKS(STREAKS));
#ifdef VEERED_STREAKS
    streaks = mix(streaks, shade_threads(amount, ENLARGED_STREAKS(VEERED_STREAKS)), foam.veer);
#endif
    streaks += 0.5 * (1.0 - 2.0 * lace) * min(streaks, 1.0 - streaks);
    streaks *= 1.0 - fronts - patches;
#endif
    return PLANES == 1 ? make_single_plane(min(fronts + patches + streaks, 1.0))
                       : mat3x4(fronts, patches, streaks);
}
