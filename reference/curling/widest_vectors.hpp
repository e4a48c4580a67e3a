// WITH_WIDEST_VECTORS marks a function that gains from AVX2's vectors or BMI2's shifts. The function is
// compiled twice, with everything that it calls inlined, and the program picks the copy that its processor
// can run. A recursive function cannot be inlined into its caller, so it needs its own mark.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_THREAD__)
#define WITH_WIDEST_VECTORS [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define WITH_WIDEST_VECTORS
#endif
