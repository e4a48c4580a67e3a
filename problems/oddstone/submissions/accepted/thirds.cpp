// This is a ternary search on a closed interval. Reading from cin flushes cout, as the two are tied.
#include <iostream>
#include <string>

int main() {
    int rounds, high;
    for (std::cin >> rounds; rounds-- > 0 && std::cin >> high;) {
        int low = 1;
        while (low < high) {
            const int pan = (high - low) / 3 + 1;
            std::cout << "? " << low << ' ' << high - pan + 1 << ' ' << pan << '\n';
            std::string side;
            std::cin >> side;
            if (side == "left") high = low + pan - 1;
            else if (side == "right") low = high - pan + 1;
            else low += pan, high -= pan;
        }
        std::cout << "! " << low << '\n';
    }
}
