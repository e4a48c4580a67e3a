// This generator prints random rounds. With a chance of `ends` percent, a round's heavy stone is moved to the
// first or the last place.
// Its arguments are seed, rounds, ends, and the range stones.
#include "kit.hpp"

int main(int argc, char** argv) {
    const kit::Arguments arguments(argc, argv);
    const int rounds = arguments.integer<int>("rounds", 1, 100);
    const int ends = arguments.integer<int>("ends", 0, 100);
    const kit::Range sizes = arguments.range("stones", 1, 1'000'000);
    kit::Random random(arguments.integer("seed"));

    kit::print_line(rounds);
    for (int round = 0; round < rounds; ++round) {
        const kit::Int stones = sizes.draw(random);
        kit::Int heavy = random.between(1, stones);
        if (random.chance(ends)) heavy = random.chance(50) ? 1 : stones;
        kit::print_line(stones, heavy);
    }
}
