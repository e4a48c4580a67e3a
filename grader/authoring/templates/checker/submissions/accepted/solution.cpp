// This is the reference solution, which prints the first of the best positions. Replace it with yours.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n = 0;
    std::scanf("%d", &n);
    std::vector<int> values(n);
    for (int& value : values) std::scanf("%d", &value);
    std::printf("%td\n", std::max_element(values.begin(), values.end()) - values.begin() + 1);
}
