// This program is the reference solver for floodit. solver.hpp explains its method.
#include "command_line.hpp"
#include "solver.hpp"

int main(int argc, char** argv) {
    const reference::Program<floodit::Board> program{
        .name = "reference-floodit",
        .move_notation = "the new colour, 0 to 5, for each",
        .read_board = floodit::read_board,
        .solve = [](const floodit::Board& board) -> reference::Solution { return floodit::solve(board); },
    };
    return reference::run(program, argc, argv);
}
