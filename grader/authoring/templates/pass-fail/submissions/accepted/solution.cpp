// This is the reference solution. Replace it with yours.
#include <cstdio>

int main() {
    int n = 0;
    long long sum = 0;
    std::scanf("%d", &n);
    for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) sum += value;
    std::printf("%lld\n", sum);
}
