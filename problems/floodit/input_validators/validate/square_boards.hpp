// The input of the Flood-it problems: at least one square board, and then the line "0".
#pragma once

#include "strict_reader.hpp"

namespace validator {

inline void check_square_boards(int max_boards, int max_side) {
    constexpr int last_colour = 5;

    StrictReader in;
    int boards = 0;
    while (const int side = in.number("a board size or end marker", 0, max_side)) {
        if (++boards > max_boards) in.fail("more than " + std::to_string(max_boards) + " boards");
        in.line_break();
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                if (column > 0) in.space();
                in.number("a colour", 0, last_colour);
            }
            in.line_break();
        }
    }
    if (boards == 0) in.fail("expected at least one board");
    in.line_break();
    in.end_of_file();
}

}  // namespace validator
