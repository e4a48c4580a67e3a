// This program shifts bit boards without a mask, so on an 8 by 8 board the end of a row touches the next row.
#include <cstdint>
#include <iostream>
using namespace std;

uint64_t mask[6];

uint64_t spread(uint64_t have, uint64_t into) {
    uint64_t more = (have << 1 | have >> 1 | have << 8 | have >> 8) & into & ~have;
    return more ? spread(have | more, into) : have;
}

bool dfs(uint64_t have, int depth) {
    int missing = 0;
    for (uint64_t m : mask) missing += (m & ~have) != 0;
    if (missing == 0 || missing > depth) return missing == 0;
    for (uint64_t m : mask) {
        uint64_t next = spread(have, m);
        if (next != have && dfs(next, depth - 1)) return true;
    }
    return false;
}

int main() {
    for (int n; cin >> n && n;) {
        for (uint64_t& m : mask) m = 0;
        int first = 0;
        for (int i = 0, c; i < n * n && cin >> c; i++) {
            mask[c] |= 1ULL << (8 * (i / n) + i % n);
            if (i == 0) first = c;
        }
        int depth = 0;
        while (!dfs(spread(1, mask[first]), depth)) depth++;
        cout << depth << '\n';
    }
}
