// This file defines a large Flood-it board, and reads one from the input.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "token_reader.hpp"

namespace floodbig {

inline constexpr std::size_t max_side = 30;
inline constexpr int colour_count = 6;

struct Board {
    std::size_t side = 0;
    /// The cells' colours are stored row after row.
    std::vector<int> colours;
};

/// Returns the next board, or nothing at the end marker "0". Throws reference::InputError.
std::optional<Board> read_board(reference::TokenReader& reader);

}  // namespace floodbig
