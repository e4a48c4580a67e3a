// This file simulates the game Flood-it for the tests of its two solvers. It shares no code with either
// solver.
#pragma once

#include <random>
#include <string>

namespace flood_test {

/// A Canvas is a board that follows the rules in the problem's statement literally, one cell at a time.
struct Canvas {
    std::size_t side = 0;
    /// Each cell is its colour's digit, as in the input. The rows follow one another.
    std::string cells;

    bool is_one_colour() const { return cells.find_first_not_of(cells[0]) == std::string::npos; }

    void play(char colour) {
        if (colour != cells[0]) repaint(0, cells[0], colour);
    }

    void repaint(std::size_t cell, char from, char to) {
        if (cells[cell] != from) return;
        cells[cell] = to;
        if (cell >= side) repaint(cell - side, from, to);
        if (cell + side < cells.size()) repaint(cell + side, from, to);
        if (cell % side > 0) repaint(cell - 1, from, to);
        if (cell % side + 1 < side) repaint(cell + 1, from, to);
    }

    std::string input() const {
        std::string text = std::to_string(side);
        for (std::size_t i = 0; i < cells.size(); ++i) text += {i % side == 0 ? '\n' : ' ', cells[i]};
        return text + "\n0\n";
    }
};

inline Canvas random_canvas(std::mt19937& random, std::size_t side, unsigned colours) {
    Canvas canvas{side, std::string(side * side, '0')};
    const auto first = random() % 6;
    for (char& cell : canvas.cells) cell = static_cast<char>('0' + (first + random() % colours) % 6);
    return canvas;
}

}  // namespace flood_test
