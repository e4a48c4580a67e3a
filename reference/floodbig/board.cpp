#include "board.hpp"

namespace floodbig {

std::optional<Board> read_board(reference::TokenReader& reader) {
    const auto side = static_cast<std::size_t>(reader.read("a board size or the end marker", 0, max_side));
    if (side == 0) return std::nullopt;

    Board board{.side = side, .colours = std::vector<int>(side * side)};
    for (int& colour : board.colours) colour = reader.read("a colour", 0, colour_count - 1);
    return board;
}

}  // namespace floodbig
