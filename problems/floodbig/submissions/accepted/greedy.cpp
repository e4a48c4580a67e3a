// This is the baseline, which always plays the colour that gains the most cells. It is valid, but saves no move.
#include <iostream>
#include <string>
#include <vector>
using Grid = std::vector<std::vector<int>>;

int n;

int fill(Grid& grid, int y, int x, int from, int to) {
    if (y < 0 || x < 0 || y >= n || x >= n || grid[y][x] != from) return 0;
    grid[y][x] = to;
    int cells = 1;
    for (int d : {-1, 1}) cells += fill(grid, y + d, x, from, to) + fill(grid, y, x + d, from, to);
    return cells;
}

int area(Grid grid) { return fill(grid, 0, 0, grid[0][0], -1); }

int main() {
    while (std::cin >> n && n > 0) {
        Grid grid(n, std::vector<int>(n));
        for (auto& row : grid)
            for (int& cell : row) std::cin >> cell;
        std::string moves;
        while (area(grid) < n * n) {
            Grid best = grid;
            for (int colour = 0; colour < 6; colour++) {
                Grid next = grid;
                if (colour != grid[0][0]) fill(next, 0, 0, grid[0][0], colour);
                if (area(next) > area(best)) best = next;
            }
            grid = best;
            moves += " " + std::to_string(grid[0][0]);
        }
        std::cout << moves.size() / 2 << moves << '\n';
    }
}
