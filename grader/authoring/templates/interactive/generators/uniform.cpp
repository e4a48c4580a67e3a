// This generator prints n and a random secret. Change it to print your problem's inputs.
#include "kit.hpp"

int main(int argc, char** argv) {
    const kit::Arguments arguments(argc, argv);
    const kit::Int n = arguments.integer("n");
    kit::print_line(n, kit::Random(arguments.integer("seed")).between(1, n));
}
