// This IDA* search makes a new board for every move it tries and never deletes one.
#include <cstdio>

const int FLOODED = 6;
int n;

struct Board {
    int cell[20][20];
};

// Floods the areas of this colour that touch (y, x). Returns whether there was one.
bool touch(Board* b, int y, int x, int colour) {
    bool any = false;
    for (int k = 0; k < 4; k++) {
        int i = y + (k == 0) - (k == 1), j = x + (k == 2) - (k == 3);
        if (i < 0 || j < 0 || i >= n || j >= n || b->cell[i][j] != colour) continue;
        b->cell[i][j] = FLOODED;
        touch(b, i, j, colour);
        any = true;
    }
    return any;
}

bool search(const Board* b, int depth) {
    int present = 0;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) present |= 1 << b->cell[y][x];
    int left = __builtin_popcount(present & 63);
    if (left == 0) return true;
    for (int colour = 0; colour < 6 && left <= depth; colour++) {
        Board* next = new Board(*b);
        bool changed = false;
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++)
                if (b->cell[y][x] == FLOODED) changed |= touch(next, y, x, colour);
        if (changed && search(next, depth - 1)) return true;
    }
    return false;
}

int main() {
    while (scanf("%d", &n) == 1 && n) {
        Board start = {};
        for (int i = 0; i < n * n; i++)
            if (scanf("%d", &start.cell[i / n][i % n]) != 1) return 1;
        int first = start.cell[0][0];
        start.cell[0][0] = FLOODED;
        touch(&start, 0, 0, first);
        int depth = 0;
        while (!search(&start, depth)) depth++;
        printf("%d\n", depth);
    }
}
