// The reference solver for curlingpath: the one for curling, which here always prints its throws.
#include "command_line.hpp"
#include "solver.hpp"

int main(int argc, char** argv) {
    const reference::Program<curling::Board> program{
        .name = "reference-curlingpath",
        .move_notation = "U, D, L or R for each throw",
        .read_board = curling::read_board,
        .solve = curling::solve,
        .always_with_moves = true,
    };
    return reference::run(program, argc, argv);
}
