// The reference solver for curling: iterative deepening, confined by a relaxed game. See solver.hpp.
#include "command_line.hpp"
#include "solver.hpp"

int main(int argc, char** argv) {
    const reference::Program<curling::Board> program{
        .name = "reference-curling",
        .move_notation = "U, D, L or R for each throw",
        .read_board = curling::read_board,
        .solve = curling::solve,
    };
    return reference::run(program, argc, argv);
}
