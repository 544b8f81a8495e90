#ifndef FFT_INPUTS_GLSL
#define FFT_INPUTS_GLSL

struct FftPass {
    int size_bits;
    int first_invocation;
    int stride;  // Between an invocation's items.
    // Bits of an item's index below those that earlier passes have produced on this axis,
    // and the turns that one unit of those is worth in the pass's first stage.
    int twiddle_shift;
    float twiddle_turns;
    float derivative_scale;
    int skipped;  // The invocations to a row, if the middle two of every four rows are left out;
                  // else 0.
};
UNIFORMS(FftPass, pass, 0)

#endif
