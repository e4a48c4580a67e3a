// This program is the reference solver for curlingpath. It runs curling's solver, and always prints the
// throws.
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
