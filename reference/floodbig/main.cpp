// This program is the reference solver for floodbig. solver.hpp explains its method.
#include "command_line.hpp"
#include "solver.hpp"

int main(int argc, char** argv) {
    const reference::Program<floodbig::Board> program{
        .name = "reference-floodbig",
        .move_notation = "the colour of each, from 0 to 5",
        .read_board = floodbig::read_board,
        .solve = [](const floodbig::Board& board) -> reference::Solution { return floodbig::solve(board); },
        .promise = "a small number of moves",
        .always_with_moves = true,
    };
    return reference::run(program, argc, argv);
}
