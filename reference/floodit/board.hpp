// This file defines a Flood-it board, and reads one from the input.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "token_reader.hpp"

namespace floodit {

inline constexpr int max_side = 8;
inline constexpr std::size_t colour_count = 6;

/// A set of cells, in which a cell is bit 8 * row + column, whatever the size of the board.
using Cells = std::uint64_t;

struct Board {
    std::array<Cells, colour_count> of_colour{};
};

/// Returns the next board, or nothing at the end marker "0". Throws reference::InputError.
std::optional<Board> read_board(reference::TokenReader& reader);

}  // namespace floodit
