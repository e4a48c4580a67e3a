// This program slides only over cells that hold 0, and forgets that the stone leaves the start square vacant.
#include <iostream>
#include <string>
using namespace std;

string ice;
int stride;

bool wins(int stone, int throwsLeft) {
    if (throwsLeft == 0) return false;
    for (int step : {-stride, -1, 1, stride}) {
        int next = stone + step;
        if (ice[next] == '1') continue;
        while (ice[next] == '0') next += step;
        if (ice[next] == '3') return true;
        if (ice[next] != '1') continue;
        ice[next] = '0';
        if (wins(next - step, throwsLeft - 1)) return true;
        ice[next] = '1';
    }
    return false;
}

int main() {
    int width, height;
    while (cin >> width >> height, width > 0) {
        stride = width + 1;
        ice.assign(stride * (height + 2), '#');
        for (int i = 0; i < width * height; i++) cin >> ice[(i / width + 1) * stride + i % width];
        int throws = 1;
        while (throws <= 10 && !wins(ice.find('2'), throws)) throws++;
        cout << (throws <= 10 ? throws : -1) << endl;
    }
}
