// This file plays moves on a Flood-it board by the statement's rules. It shares no code with the solver.
#pragma once

#include <cstddef>
#include <vector>

#include "kit.hpp"

namespace checker {

inline constexpr int colour_count = 6;

class Canvas {
public:
    /// Reads the rest of a board whose size has been read.
    Canvas(kit::Judge& judge, int side) : side_(static_cast<std::size_t>(side)), colours_(side_ * side_) {
        for (int& colour : colours_) colour = judge.input.integer<int>("colour");
    }

    void play(int colour) {
        for (const std::size_t cell : region()) colours_[cell] = colour;
    }

    std::size_t cells_outside_region() const { return colours_.size() - region().size(); }

private:
    std::vector<std::size_t> region() const {
        std::vector<std::size_t> cells;
        std::vector<char> is_inside(colours_.size());
        const auto add = [&](std::size_t cell) {
            if (is_inside[cell] || colours_[cell] != colours_[0]) return;
            is_inside[cell] = true;
            cells.push_back(cell);
        };
        add(0);
        for (std::size_t done = 0; done < cells.size();) {
            const std::size_t cell = cells[done++];
            const std::size_t row = cell / side_;
            const std::size_t column = cell % side_;
            if (row > 0) add(cell - side_);
            if (column > 0) add(cell - 1);
            if (row + 1 < side_) add(cell + side_);
            if (column + 1 < side_) add(cell + 1);
        }
        return cells;
    }

    std::size_t side_;
    /// The cells are stored row after row.
    std::vector<int> colours_;
};

}  // namespace checker
