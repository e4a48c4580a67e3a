// Marks a function that gains from AVX2's vectors or BMI2's shifts. It is compiled twice, with all that it
// calls, and the program picks the copy that its processor can run. A recursive function cannot be taken into
// its caller, and needs a mark of its own.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_THREAD__)
#define WITH_WIDEST_VECTORS [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define WITH_WIDEST_VECTORS
#endif
