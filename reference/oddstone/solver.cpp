#include "solver.hpp"

namespace oddstone {

int find_heavy_stone(int stones, const Balance& weigh) {
    int first = 1;
    for (int suspects = stones; suspects > 1;) {
        // The third is rounded up, so that the part that stays off the balance is never the largest.
        const int third = (suspects + 2) / 3;
        const Heavier heavier = weigh({.left = first, .right = first + third, .count = third});
        if (heavier == Heavier::neither) {
            first += 2 * third;
            suspects -= 2 * third;
        } else {
            if (heavier == Heavier::right) first += third;
            suspects = third;
        }
    }
    return first;
}

}  // namespace oddstone
