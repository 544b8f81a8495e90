#pragma once

// Marks a hot loop that the compiler builds twice, so that one binary runs on every node of a farm
// and still uses AVX2 where there is one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define OCEAN_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define OCEAN_VECTORISED
#endif
