// Random boards whose shortest win has a chosen length. With 11 throws, the answer is -1 by the least margin.
// Arguments: seed, boards, and the ranges throws, width, height and blocks (in percent).
#include "textbook_search.hpp"

int main(int argc, char** argv) {
    using namespace generator;
    const Arguments arguments(argc, argv);
    const Range throws = arguments.range("throws", 1, max_throws + 1);
    const Shape shape(arguments);
    Random random(arguments.number("seed"));
    for (int left = arguments.number("boards", 1, max_boards); left > 0; --left) {
        print(draw_needing(throws.draw(random), shape, random));
    }
    print_end_marker();
}
