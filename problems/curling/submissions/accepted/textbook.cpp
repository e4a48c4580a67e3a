// This depth-first search goes to depth 10, restores blocks on the way back, and never passes its best answer.
#include <cstdio>

const int dr[4] = {-1, 1, 0, 0};
const int dc[4] = {0, 0, -1, 1};

int w, h, best;
int grid[20][20];

bool inside(int r, int c) { return r >= 0 && r < h && c >= 0 && c < w; }

void search(int r, int c, int throws) {
    if (throws + 1 >= best) return;
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (!inside(nr, nc) || grid[nr][nc] == 1) continue;
        while (inside(nr, nc) && grid[nr][nc] == 0) {
            nr += dr[d];
            nc += dc[d];
        }
        if (!inside(nr, nc)) continue;
        if (grid[nr][nc] == 3) {
            best = throws + 1;
            return;
        }
        grid[nr][nc] = 0;
        search(nr - dr[d], nc - dc[d], throws + 1);
        grid[nr][nc] = 1;
    }
}

int main() {
    while (scanf("%d %d", &w, &h) == 2 && w != 0) {
        int startRow = 0, startColumn = 0;
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) {
                if (scanf("%d", &grid[r][c]) != 1) return 1;
                if (grid[r][c] == 2) {
                    startRow = r;
                    startColumn = c;
                    grid[r][c] = 0;
                }
            }
        }
        best = 11;
        search(startRow, startColumn, 0);
        printf("%d\n", best <= 10 ? best : -1);
    }
}
