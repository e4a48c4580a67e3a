// This depth-first search passes the board by value, so every throw allocates and copies all its rows.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int fewest(vector<vector<int>> board, int y, int x, int throwsLeft) {
    int result = 100;
    if (throwsLeft == 0) return result;
    auto at = [&](int i, int j) {
        return i < 0 || j < 0 || i >= (int)board.size() || j >= (int)board[0].size() ? -1 : board[i][j];
    };
    for (auto [dy, dx] : {pair{-1, 0}, pair{1, 0}, pair{0, -1}, pair{0, 1}}) {
        int i = y + dy, j = x + dx;
        if (at(i, j) == 1) continue;
        while (at(i, j) == 0 || at(i, j) == 2) i += dy, j += dx;
        if (at(i, j) == 3) return 1;
        if (at(i, j) == -1) continue;
        board[i][j] = 0;
        result = min(result, 1 + fewest(board, i - dy, j - dx, min(throwsLeft, result - 1) - 1));
        board[i][j] = 1;
    }
    return result;
}

int main() {
    int w, h;
    while (cin >> w >> h && w > 0) {
        vector<vector<int>> board(h, vector<int>(w));
        int y = 0, x = 0;
        for (int i = 0; i < h; i++)
            for (int j = 0; j < w; j++)
                if (cin >> board[i][j] && board[i][j] == 2) y = i, x = j;
        int result = fewest(board, y, x, 10);
        cout << (result > 10 ? -1 : result) << "\n";
    }
}
