// This breadth-first search allocates a whole board for every position and never frees one.
#include <cstdio>
#include <queue>

struct State {
    int cell[22][22];
    int y, x, throws;
};

int bfs(State* first) {
    static const int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};
    std::queue<State*> todo;
    for (todo.push(first); !todo.empty() && todo.front()->throws < 10; todo.pop()) {
        State* s = todo.front();
        for (int k = 0; k < 4; k++) {
            int y = s->y, x = s->x;
            while (s->cell[y + dy[k]][x + dx[k]] % 2 == 0) y += dy[k], x += dx[k];
            int stopper = s->cell[y + dy[k]][x + dx[k]];
            if (stopper == 3) return s->throws + 1;
            if (stopper != 1 || (y == s->y && x == s->x)) continue;
            State* t = new State(*s);
            t->cell[y + dy[k]][x + dx[k]] = 0;
            t->y = y, t->x = x, t->throws++;
            todo.push(t);
        }
    }
    return -1;
}

int main() {
    int w, h;
    while (scanf("%d%d", &w, &h) == 2 && w) {
        State* s = new State();
        for (int y = 0; y < 22; y++) {
            for (int x = 0; x < 22; x++) {
                s->cell[y][x] = -1;
                if (y < 1 || y > h || x < 1 || x > w) continue;
                if (scanf("%d", &s->cell[y][x]) == 1 && s->cell[y][x] == 2) s->y = y, s->x = x;
            }
        }
        printf("%d\n", bfs(s));
    }
}
