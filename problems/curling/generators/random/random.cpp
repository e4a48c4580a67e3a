// This generator prints random boards.
// Its arguments are seed, boards, and the ranges width, height and blocks (in percent).
#include "board.hpp"

int main(int argc, char** argv) {
    using namespace generator;
    const kit::Arguments arguments(argc, argv);
    const Shape shape(arguments);
    kit::Random random(arguments.integer("seed"));
    for (int left = arguments.integer<int>("boards", 1, max_boards); left > 0; --left)
        print(shape.draw(random));
    print_end_marker();
}
