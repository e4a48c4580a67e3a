// Accepts any divisor of n other than 1 and n. The first argument names the test's input.
#include <stdio.h>

int main(int argc, char** argv) {
    FILE* input = argc > 1 ? fopen(argv[1], "r") : NULL;
    long n, divisor;
    char extra;
    if (!input || fscanf(input, "%ld", &n) != 1) return 1;
    if (scanf("%9ld %c", &divisor, &extra) != 1) return 43;
    return divisor > 1 && divisor < n && n % divisor == 0 ? 42 : 43;
}
