// Accepts the number of rounds, and then a line for each: the number of stones, and which one is heavy.
#include "strict_reader.hpp"

int main() {
    constexpr int max_rounds = 100;
    constexpr int max_stones = 1'000'000;

    validator::StrictReader in;
    for (int rounds = in.number("a number of rounds", 1, max_rounds); rounds > 0; --rounds) {
        in.line_break();
        const int stones = in.number("a number of stones", 1, max_stones);
        in.space();
        in.number("the heavy stone", 1, stones);
    }
    in.line_break();
    in.end_of_file();
    return validator::exit_valid;
}
