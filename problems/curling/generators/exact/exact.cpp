// This generator prints random boards whose shortest win takes a chosen number of throws. The rules allow 10,
// so a board that needs 11 only just has the answer -1.
// Its arguments are seed, boards, and the ranges throws, width, height and blocks (in percent).
#include "textbook_search.hpp"

int main(int argc, char** argv) {
    using namespace generator;
    const kit::Arguments arguments(argc, argv);
    const kit::Range throws = arguments.range("throws", 1, max_throws + 1);
    const Shape shape(arguments);
    kit::Random random(arguments.integer("seed"));
    for (int left = arguments.integer<int>("boards", 1, max_boards); left > 0; --left) {
        print(draw_needing(throws.draw<int>(random), shape, random));
    }
    print_end_marker();
}
