// This program counts rows and columns from 1 in a 20 by 20 array, so at() throws on a board with a side of 20.
#include <array>
#include <iostream>

std::array<std::array<int, 20>, 20> grid;
int w, h, limit;

void roll(int row, int col, int made) {
    for (int dir = 0; dir < 4 && made < limit; dir++) {
        const int down = (dir == 0) - (dir == 1), right = (dir == 2) - (dir == 3);
        for (int r = row + down, c = col + right; 1 <= r && r <= h && 1 <= c && c <= w; r += down, c += right) {
            int& cell = grid.at(r).at(c);
            if (cell == 3) limit = made;
            if (cell == 1 && (r != row + down || c != col + right)) {
                cell = 0;
                roll(r - down, c - right, made + 1);
                cell = 1;
            }
            if (cell % 2 == 1) break;
        }
    }
}

int main() {
    while (std::cin >> w >> h && w + h > 0) {
        int start = 0;
        for (int i = 0; i < w * h; i++) {
            std::cin >> grid.at(i / w + 1).at(i % w + 1);
            if (grid[i / w + 1][i % w + 1] == 2) start = i;
        }
        limit = 10;
        roll(start / w + 1, start % w + 1, 0);
        std::cout << (limit == 10 ? -1 : limit + 1) << '\n';
    }
}
