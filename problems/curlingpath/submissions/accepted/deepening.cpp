// This solution uses iterative deepening on a padded board. The throws are gathered as the recursion returns.
#include <cstdio>
#include <cstring>
#include <string>

const int stride = 22, outside = 4;
const int steps[] = {1, stride, -1, -stride};
char ice[stride * stride];
std::string path;

bool wins(int stone, int left) {
    for (int d = 0; d < 4; d++) {
        int at = stone + steps[d];
        if (ice[at] == 1) continue;
        while (ice[at] == 0) at += steps[d];
        bool won = ice[at] == 3;
        if (ice[at] == 1 && left > 1) {
            ice[at] = 0;
            won = wins(at - steps[d], left - 1);
            ice[at] = 1;
        }
        if (won) {
            path.insert(0, {' ', "RDLU"[d]});
            return true;
        }
    }
    return false;
}

int main() {
    for (int w, h; scanf("%d %d", &w, &h) == 2 && w > 0;) {
        memset(ice, outside, sizeof ice);
        int start = 0;
        for (int i = 0, cell; i < w * h && scanf("%d", &cell) == 1; i++) {
            const int at = (i / w + 1) * stride + i % w + 1;
            ice[at] = cell == 2 ? 0 : cell;
            if (cell == 2) start = at;
        }
        path.clear();
        int limit = 1;
        while (limit <= 10 && !wins(start, limit)) limit++;
        printf("%d%s\n", limit <= 10 ? limit : -1, path.c_str());
    }
}
