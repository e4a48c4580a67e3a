// This file implements the command line, output format and exit statuses that the reference solvers share.
#pragma once

#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "token_reader.hpp"

namespace reference {

/// A solution has one character for each move. It is nothing if the board cannot be solved.
using Solution = std::optional<std::string>;

/// Describes one problem's solver to run().
template <typename Board>
struct Program {
    std::string_view name;
    /// The help text uses this phrase to explain how a move is written.
    std::string_view move_notation;
    /// This function returns the next board, or nothing at the end marker.
    std::optional<Board> (*read_board)(TokenReader&);
    Solution (*solve)(const Board&);
    /// The help text uses this phrase to say what the printed number means.
    std::string_view promise = "the fewest moves";
    /// This is set for a problem that asks for the moves themselves, and not only for their number.
    bool always_with_moves = false;
};

inline void print_solution(const Solution& solution, bool with_moves) {
    // Characters go straight into the stream's buffer. With `<<`, printing takes a twentieth of curling's
    // time.
    const auto put = [](char c) {
        if (std::cout.rdbuf()->sputc(c) == std::char_traits<char>::eof())
            std::cout.setstate(std::ios::badbit);
    };
    for (const char c : std::to_string(solution ? std::ssize(*solution) : -1)) put(c);
    if (solution && with_moves) {
        for (const char move : *solution) {
            put(' ');
            put(move);
        }
    }
    put('\n');
}

/// Answers every board on standard input. Returns the exit status: 0 when done, 1 when the output cannot be
/// written, and 2 for a bad option or malformed input.
template <typename Board>
int run(const Program<Board>& program, int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    const std::string usage = "usage: " + std::string(program.name) + " [--moves] < INPUT\n";

    bool with_moves = program.always_with_moves;
    for (const std::string_view option : std::span(argv + 1, argv + argc)) {
        if (option == "--help" || option == "-h") {
            std::cout << usage << "Prints " << program.promise << " for each board, one board to a line.\n"
                      << "  --moves  follow the number with the moves: " << program.move_notation
                      << (program.always_with_moves ? " (always on)\n" : "\n");
            return 0;
        }
        if (option != "--moves") {
            std::cerr << program.name << ": unknown option \"" << option << "\"\n" << usage;
            return 2;
        }
        with_moves = true;
    }

    try {
        TokenReader reader(std::cin);
        while (const auto board = program.read_board(reader))
            print_solution(program.solve(*board), with_moves);
        reader.expect_end();
    } catch (const InputError& error) {
        std::cerr << program.name << ": " << error.what() << '\n';
        return 2;
    }
    if (!std::cout.flush()) {
        std::cerr << program.name << ": cannot write the output\n";
        return 1;
    }
    return 0;
}

}  // namespace reference
