#include "board.hpp"

namespace floodit {

std::optional<Board> read_board(reference::TokenReader& reader) {
    const int side = reader.read("a board size or the end marker", 0, max_side);
    if (side == 0) return std::nullopt;

    Board board;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const auto colour = static_cast<std::size_t>(reader.read("a colour", 0, colour_count - 1));
            board.of_colour[colour] |= Cells{1} << (max_side * row + column);
        }
    }
    return board;
}

}  // namespace floodit
