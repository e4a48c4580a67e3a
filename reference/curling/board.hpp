// This file defines a curling board, and reads one from the input.
#pragma once

#include <optional>

#include "cell_set.hpp"
#include "token_reader.hpp"

namespace curling {

/// Every cell of the board is in exactly one of the two sets. The start and the goal are vacant.
struct Board {
    CellSet vacant{};
    CellSet blocks{};
    Cell start;
    Cell goal;
};

/// Returns the next board, or nothing at the end marker "0 0". Throws reference::InputError.
std::optional<Board> read_board(reference::TokenReader& reader);

}  // namespace curling
