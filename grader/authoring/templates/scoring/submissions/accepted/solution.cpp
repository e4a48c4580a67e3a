// This is the reference solution. Replace it with yours.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n = 0;
    std::scanf("%d", &n);
    std::vector<long long> values(n), best_from(n + 2);
    for (long long& value : values) std::scanf("%lld", &value);
    for (int i = n - 1; i >= 0; --i) best_from[i] = std::max(best_from[i + 1], values[i] + best_from[i + 2]);

    bool takes = false;
    for (int i = 0; i < n; ++i) {
        takes = !takes && best_from[i] > best_from[i + 1];
        std::printf("%d%c", takes, i + 1 < n ? ' ' : '\n');
    }
}
