#define IS_RATE
#include "synth/evolve.comp"
