// This validator accepts 1 to 100 boards, each with one start and one goal, and then the line "0 0".
#include "kit.hpp"

namespace {

constexpr int max_boards = 100;
constexpr int max_side = 20;
constexpr int start = 2;
constexpr int goal = 3;

void read_board(kit::Reader& in) {
    const kit::Int width = in.integer("width", 2, max_side);
    in.space();
    const kit::Int height = in.integer("height", 1, max_side);
    int starts = 0;
    int goals = 0;
    for (int cell = 0; cell < width * height; ++cell) {
        if (cell % width == 0) {
            in.line_break();
        } else {
            in.space();
        }
        const kit::Int content = in.integer("cell", 0, goal);
        if (content == start) in.require(++starts == 1, "the board has a second start (2)");
        if (content == goal) in.require(++goals == 1, "the board has a second goal (3)");
    }
    in.line_break();
    in.require(starts > 0, "the board that ends here has no start (2)");
    in.require(goals > 0, "the board that ends here has no goal (3)");
}

}  // namespace

int main() {
    kit::validate([](kit::Reader& in) {
        int boards = 0;
        for (; !in.skip("0 0"); ++boards) read_board(in);
        in.bounded("boards", boards, 1, max_boards);
        in.line_break();
    });
}
