// This validator accepts the number of rounds, and then a line for each round with the number of stones and
// the heavy stone's number.
#include "kit.hpp"

int main() {
    constexpr int max_rounds = 100;
    constexpr int max_stones = 1'000'000;

    kit::validate([](kit::Reader& in) {
        for (kit::Int rounds = in.integer("rounds", 1, max_rounds); rounds > 0; --rounds) {
            in.line_break();
            const kit::Int stones = in.integer("stones", 1, max_stones);
            in.space();
            in.integer("heavy stone", 1, stones);
        }
        in.line_break();
    });
}
