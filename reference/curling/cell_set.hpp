// This file stores a set of cells as one bit mask for each row, so that a whole row can move at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace curling {

inline constexpr int max_side = 20;

/// Rows and columns are counted from 0 at the top left.
struct Cell {
    int row = 0;
    int column = 0;
};

/// A set of cells in one row, in which bit c stands for column c.
using Row = std::uint32_t;

/// Write `CellSet cells{}` for an empty set. Without the braces it is uninitialised, as an array would be,
/// because clearing a set that is about to be overwritten costs as much as filling it.
class CellSet {
public:
    /// Rows -1 and `max_side` exist, so that every row has two neighbours.
    Row& operator[](int row) { return rows_[static_cast<std::size_t>(row) + 1]; }
    Row operator[](int row) const { return rows_[static_cast<std::size_t>(row) + 1]; }

    bool contains(Cell cell) const { return ((*this)[cell.row] >> cell.column & 1U) != 0; }
    void flip(Cell cell) { (*this)[cell.row] ^= 1U << cell.column; }

private:
    std::array<Row, max_side + 2> rows_;
};

}  // namespace curling
