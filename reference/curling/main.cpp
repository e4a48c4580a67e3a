// This program is the reference solver for curling. solver.hpp explains its method.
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
