// This file generates the logic of a made-up solution: its functions and statements, without final names or a
// layout.
#pragma once

#include <random>

#include "support/made_up_class.hpp"

namespace grader::testing {

struct MadeUpLine {
    std::size_t depth = 0;
    /// The text is in the solution's language. Each name is a placeholder that starts with "$", and the text
    /// lacks the ";", "{" or ":" that would end the line.
    std::string text;
};

/// A function's first line is its signature, and the other lines are its body.
using MadeUpFunction = std::vector<MadeUpLine>;

/// Returns the solution's functions, with the main function last.
std::vector<MadeUpFunction> made_up_logic(const MadeUpSolution& solution);

/// MadeUpDice makes random choices. The C++ standard fixes the output of std::mt19937, though not that of the
/// distributions or std::shuffle, so using only the engine gives the same solutions on every machine.
class MadeUpDice {
public:
    explicit MadeUpDice(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool chance(std::size_t percent) { return below(100) < percent; }
    /// Returns an index below `limit`. Low indices are likelier, as most people write the most obvious thing.
    std::size_t favouring_first(std::size_t limit) {
        const std::size_t one = below(limit);
        return chance(50) ? one : std::min(one, below(limit));
    }
    template <class Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t size = items.size(); size > 1; --size)
            std::swap(items[size - 1], items[below(size)]);
    }

private:
    std::mt19937 engine_;
};

}  // namespace grader::testing
