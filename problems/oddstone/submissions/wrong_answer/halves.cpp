// This binary search would find the stone, but it needs more weighings than are allowed.
#include <cstdio>

int main() {
    int t = 0, n = 0;
    if (scanf("%d", &t) != 1) return 0;
    while (t-- && scanf("%d", &n) == 1) {
        int base = 1;
        for (char word[8]; n > 1;) {
            n /= 2;
            printf("? %d %d %d\n", base, base + n, n);
            fflush(stdout);
            if (scanf("%7s", word) != 1) return 0;
            if (word[0] == 'r') base += n;
            if (word[0] == 'e') base += 2 * n, n = 1;
        }
        printf("! %d\n", base);
        fflush(stdout);
    }
}
