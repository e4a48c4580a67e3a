// This generator prints n random numbers from -max to max. Change it to print your problem's inputs.
#include "kit.hpp"

int main(int argc, char** argv) {
    const kit::Arguments arguments(argc, argv);
    const kit::Int n = arguments.integer("n");
    const kit::Int max = arguments.integer("max");
    kit::Random random(arguments.integer("seed"));

    kit::print_line(n);
    kit::print_line(random.array(n, -max, max));
}
