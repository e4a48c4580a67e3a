// This file validates the input of the Flood-it problems: at least one square board, and then the line "0".
#pragma once

#include "kit.hpp"

namespace validator {

inline void read_square_boards(kit::Reader& in, int max_boards, int max_side) {
    constexpr int last_colour = 5;

    int boards = 0;
    for (; !in.skip("0"); ++boards) {
        const kit::Int side = in.integer("side", 1, max_side);
        in.line_break();
        for (int row = 0; row < side; ++row) in.integers("colour", side, 0, last_colour);
    }
    in.bounded("boards", boards, 1, max_boards);
    in.line_break();
}

}  // namespace validator
