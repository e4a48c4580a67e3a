// This file plays throws on a curling board by the statement's rules. It shares no code with the solver.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kit.hpp"

namespace checker {

enum class Outcome { stopped, won, left_the_board, blocked };

class Rink {
public:
    /// Reads the rest of a board whose width has been read.
    Rink(kit::Judge& judge, int width) : width_(width), height_(judge.input.integer<int>("h")) {
        for (int cell = 0; cell < width_ * height_; ++cell) {
            cells_.push_back(judge.input.integer<int>("cell"));
            if (cells_.back() == start) stone_ = {cell / width_, cell % width_};
        }
    }

    /// `direction` is U, D, L or R.
    Outcome play(char direction) {
        const int down = (direction == 'D') - (direction == 'U');
        const int right = (direction == 'R') - (direction == 'L');
        for (bool has_moved = false;; has_moved = true) {
            const Square ahead{stone_.row + down, stone_.column + right};
            if (ahead.row < 0 || ahead.row >= height_ || ahead.column < 0 || ahead.column >= width_)
                return Outcome::left_the_board;
            const int index = ahead.row * width_ + ahead.column;
            int& content = cells_[static_cast<std::size_t>(index)];
            if (content == goal) return Outcome::won;
            if (content == block) {
                if (!has_moved) return Outcome::blocked;
                content = vacant;
                return Outcome::stopped;
            }
            stone_ = ahead;
        }
    }

    /// Describes the stone's place for a message. Rows and columns count from 1.
    std::string stone_place() const {
        return "row " + std::to_string(stone_.row + 1) + ", column " + std::to_string(stone_.column + 1);
    }

private:
    enum Content { vacant, block, start, goal };

    struct Square {
        int row = 0;
        int column = 0;
    };

    int width_;
    int height_;
    /// The cells are stored row after row.
    std::vector<int> cells_;
    Square stone_;
};

}  // namespace checker
