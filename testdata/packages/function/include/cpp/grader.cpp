#include <cstdio>

#include "larger.h"

int main() {
    int a = 0, b = 0;
    if (std::scanf("%d %d", &a, &b) != 2) return 1;
    std::printf("%d\n", larger(a, b));
}
