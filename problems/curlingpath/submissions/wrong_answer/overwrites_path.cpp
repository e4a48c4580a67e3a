// This program finds the right length, but prints the search's stack, which later branches have overwritten.
#include <cstdio>

int cols, rows, shortest, a[20][20];
char trail[10];

void go(int y, int x, int n) {
    for (int k = 0; k < 4 && n + 1 < shortest; k++) {
        const int sy = k == 0 ? -1 : k == 1, sx = k == 2 ? -1 : k == 3;
        for (int i = y + sy, j = x + sx, slid = 0; i >= 0 && j >= 0 && i < rows && j < cols; i += sy, j += sx, slid++) {
            if (a[i][j] % 2 == 0) continue;
            trail[n] = "UDLR"[k];
            if (a[i][j] == 3) shortest = n + 1;
            else if (slid) a[i][j] = 0, go(i - sy, j - sx, n + 1), a[i][j] = 1;
            break;
        }
    }
}

int main() {
    while (scanf("%d%d", &cols, &rows) == 2 && cols) {
        int from = 0;
        for (int i = 0; i < rows * cols; i++)
            if (scanf("%d", &a[i / cols][i % cols]) == 1 && a[i / cols][i % cols] == 2) from = i;
        shortest = 11;
        go(from / cols, from % cols, 0);
        if (shortest == 11) shortest = -1;
        printf("%d", shortest);
        for (int i = 0; i < shortest; i++) printf(" %c", trail[i]);
        puts("");
    }
}
