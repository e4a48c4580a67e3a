// This validator checks that an input holds n and the secret x. Keep it in step with the interactor.
#include "kit.hpp"

int main() {
    // The file must end where this function stops reading.
    kit::validate([](kit::Reader& in) {
        const kit::Int n = in.integer("n", 1, 1'000'000'000);
        in.space();
        in.integer("x", 1, n);
        in.line_break();
    });
}
