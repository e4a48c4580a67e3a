// Accepts 1 to 100 boards, each with one start and one goal, and then the line "0 0".
#include "strict_reader.hpp"

namespace {

constexpr int max_boards = 100;
constexpr int max_side = 20;
constexpr int start = 2;
constexpr int goal = 3;

void check_cells(validator::StrictReader& in, int width, int height) {
    int starts = 0;
    int goals = 0;
    for (int cell = 0; cell < width * height; ++cell) {
        if (cell % width == 0) {
            in.line_break();
        } else {
            in.space();
        }
        const int content = in.number("a cell", 0, goal);
        if (content == start && ++starts > 1) in.fail("the board has a second start (2)");
        if (content == goal && ++goals > 1) in.fail("the board has a second goal (3)");
    }
    in.line_break();
    if (starts == 0) in.fail("the board that ends here has no start (2)");
    if (goals == 0) in.fail("the board that ends here has no goal (3)");
}

}  // namespace

int main() {
    validator::StrictReader in;
    int boards = 0;
    while (const int width = in.number("a width or end marker", 0, max_side)) {
        if (width == 1) in.fail("expected a width of at least 2, found 1");
        if (++boards > max_boards) in.fail("more than " + std::to_string(max_boards) + " boards");
        in.space();
        check_cells(in, width, in.number("a height", 1, max_side));
    }
    if (boards == 0) in.fail("expected at least one board");
    in.space();
    in.number("the rest of the end marker", 0, 0);
    in.line_break();
    in.end_of_file();
    return validator::exit_valid;
}
