// This program is off by one: it gives up only after more than 10 throws, so an eleventh throw can still win.
#include <algorithm>
#include <iostream>
using namespace std;

const int WALL = 9, NONE = 99;
int a[22 * 22], answer;

void dfs(int p, int used) {
    if (used > 10 || used + 1 >= answer) return;
    for (int d : {1, -1, 22, -22}) {
        int q = p + d;
        while (a[q] == 0 || a[q] == 2) q += d;
        if (a[q] == 3) answer = used + 1;
        if (a[q] == 1 && q != p + d) {
            a[q] = 0;
            dfs(q - d, used + 1);
            a[q] = 1;
        }
    }
}

int main() {
    for (int w, h; cin >> w >> h && w;) {
        fill(begin(a), end(a), WALL);
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) cin >> a[22 * y + x];
        answer = NONE;
        dfs(find(begin(a), end(a), 2) - a, 0);
        cout << (answer == NONE ? -1 : answer) << '\n';
    }
}
