// This IDA* search finds the region afresh at every step, and keeps its cells in a std::set.
#include <iostream>
#include <queue>
#include <set>
#include <vector>
using namespace std;

using Grid = vector<vector<int>>;
using Cell = pair<int, int>;
int n;

vector<Cell> neighbours(Cell cell) {
    auto [r, c] = cell;
    vector<Cell> result;
    if (r > 0) result.push_back({r - 1, c});
    if (c > 0) result.push_back({r, c - 1});
    if (r + 1 < n) result.push_back({r + 1, c});
    if (c + 1 < n) result.push_back({r, c + 1});
    return result;
}

set<Cell> regionOf(const Grid& g) {
    set<Cell> region{{0, 0}};
    queue<Cell> q;
    for (q.push({0, 0}); !q.empty(); q.pop()) {
        for (auto [r, c] : neighbours(q.front())) {
            if (g[r][c] == g[0][0] && region.insert({r, c}).second) q.push({r, c});
        }
    }
    return region;
}

bool solvable(const Grid& g, int moves, size_t sizeBefore) {
    set<Cell> region = regionOf(g);
    if (region.size() == sizeBefore) return false;
    set<int> others;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (!region.count({r, c})) others.insert(g[r][c]);
    if (others.empty()) return true;
    if ((int)others.size() > moves) return false;
    for (int colour : others) {
        Grid next = g;
        for (auto [r, c] : region) next[r][c] = colour;
        if (solvable(next, moves - 1, region.size())) return true;
    }
    return false;
}

int main() {
    while (cin >> n && n > 0) {
        Grid g(n, vector<int>(n));
        for (auto& row : g)
            for (int& colour : row) cin >> colour;
        int moves = 0;
        while (!solvable(g, moves, 0)) moves++;
        cout << moves << endl;
    }
}
