// Marks a function whose loops over rows gain from AVX2. It is compiled twice, with all that it calls,
// and the program picks the copy that its processor can run.
#pragma once

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_THREAD__)
#define WITH_WIDEST_VECTORS [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define WITH_WIDEST_VECTORS
#endif
