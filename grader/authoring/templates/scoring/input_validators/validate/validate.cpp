// This validator checks an input's format and bounds. A subtask may pass a smaller max_n in generators.yaml.
#include "kit.hpp"

int main(int argc, char** argv) {
    const kit::Int max_n = argc > 1 ? kit::Arguments(argc, argv).integer("max_n") : 100'000;
    kit::validate([&](kit::Reader& in) {
        const kit::Int n = in.integer("n", 1, max_n);
        in.line_break();
        in.integers("a", n, -1'000'000'000, 1'000'000'000);
    });
}
