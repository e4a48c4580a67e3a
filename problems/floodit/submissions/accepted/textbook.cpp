// This IDA* search marks the region and its frontier in a grid. Its lower bound is the number of colours left
// outside the region.
#include <cstdio>
#include <cstring>

enum { OUTSIDE, REGION, FRONTIER };

const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

int n;
int colour[8][8];
int mark[8][8];

void absorb(int r, int c) {
    mark[r][c] = REGION;
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (nr < 0 || nr >= n || nc < 0 || nc >= n || mark[nr][nc] == REGION) continue;
        if (colour[nr][nc] == colour[r][c]) {
            absorb(nr, nc);
        } else {
            mark[nr][nc] = FRONTIER;
        }
    }
}

int coloursLeft() {
    bool seen[6] = {};
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            if (mark[r][c] != REGION) seen[colour[r][c]] = true;
        }
    }
    int count = 0;
    for (bool s : seen) count += s;
    return count;
}

bool play(int k) {
    bool grew = false;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            if (mark[r][c] == FRONTIER && colour[r][c] == k) {
                absorb(r, c);
                grew = true;
            }
        }
    }
    return grew;
}

bool search(int movesLeft) {
    int bound = coloursLeft();
    if (bound == 0) return true;
    if (bound > movesLeft) return false;
    int saved[8][8];
    memcpy(saved, mark, sizeof mark);
    for (int k = 0; k < 6; k++) {
        if (!play(k)) continue;
        if (search(movesLeft - 1)) return true;
        memcpy(mark, saved, sizeof mark);
    }
    return false;
}

int main() {
    while (scanf("%d", &n) == 1 && n != 0) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (scanf("%d", &colour[r][c]) != 1) return 1;
            }
        }
        memset(mark, 0, sizeof mark);
        absorb(0, 0);
        int moves = 0;
        while (!search(moves)) moves++;
        printf("%d\n", moves);
    }
}
