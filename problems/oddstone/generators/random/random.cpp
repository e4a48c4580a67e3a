// Random rounds. With a chance of `ends` percent, the heavy stone is the first or the last.
// Arguments: seed, rounds, ends, and the range stones.
#include "arguments.hpp"

int main(int argc, char** argv) {
    const generator::Arguments arguments(argc, argv);
    const int rounds = arguments.number("rounds", 1, 100);
    const int ends = arguments.number("ends", 0, 100);
    const generator::Range sizes = arguments.range("stones", 1, 1'000'000);
    generator::Random random(arguments.number("seed"));

    std::printf("%d\n", rounds);
    for (int round = 0; round < rounds; ++round) {
        const int stones = sizes.draw(random);
        int heavy = random.between(1, stones);
        if (random.chance(ends)) heavy = random.chance(50) ? 1 : stones;
        std::printf("%d %d\n", stones, heavy);
    }
}
