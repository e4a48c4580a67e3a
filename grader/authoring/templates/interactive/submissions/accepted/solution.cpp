// This is the reference solution. Replace it with yours.
#include <cstdio>

int main() {
    int low = 1, high = 0;
    std::scanf("%d", &high);
    while (true) {
        const int guess = (low + high) / 2;
        std::printf("%d\n", guess);
        std::fflush(stdout);
        char reply[8];
        if (std::scanf("%7s", reply) != 1 || reply[0] == 'c') return 0;
        if (reply[0] == 'h') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    }
}
