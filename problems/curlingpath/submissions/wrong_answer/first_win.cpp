// This program prints the first win that its depth-first search meets, which need not be a shortest win.
#include <iostream>
#include <string>
using namespace std;

string field, route;
int span;

bool anyWin(int from) {
    if (route.size() == 20) return false;
    for (auto [letter, delta] : {pair{'R', 1}, {'D', span}, {'L', -1}, {'U', -span}}) {
        int to = from;
        do to += delta;
        while (field[to] == '0' || field[to] == '2');
        route += {' ', letter};
        if (field[to] == '3') return true;
        if (field[to] == '1' && to != from + delta) {
            field[to] = '0';
            if (anyWin(to - delta)) return true;
            field[to] = '1';
        }
        route.resize(route.size() - 2);
    }
    return false;
}

int main() {
    for (int width, height; cin >> width >> height && width;) {
        span = width + 1;
        field.assign(span * (height + 2), '#');
        for (int y = 1; y <= height; y++)
            for (int x = 0; x < width; x++) cin >> field[y * span + x];
        route = "";
        if (anyWin(field.find('2'))) cout << route.size() / 2 << route << '\n';
        else cout << "-1\n";
    }
}
