// A large Flood-it board, and how to read one.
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
    /// Row after row.
    std::vector<int> colours;
};

/// The next board, or nothing at the end marker "0". Throws reference::InputError.
std::optional<Board> read_board(reference::TokenReader& reader);

}  // namespace floodbig
