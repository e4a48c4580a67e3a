// This validator checks an input's format and bounds. Keep it in step with the statement.
#include "kit.hpp"

int main() {
    // The file must end where this function stops reading.
    kit::validate([](kit::Reader& in) {
        const kit::Int n = in.integer("n", 1, 100'000);
        in.line_break();
        in.integers("a", n, -1'000'000'000, 1'000'000'000);
    });
}
