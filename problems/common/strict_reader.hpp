// Reads standard input for an input validator, and allows exactly one way to write it.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace validator {

inline constexpr int exit_valid = 42;
inline constexpr int exit_invalid = 43;

/// The first fault ends the program with `exit_invalid`, and a message with its line and column.
class StrictReader {
public:
    /// Digits only, without leading zeros. `what` names the number in the message.
    int number(const char* what, int low, int high) {
        mark_ = here_;
        const auto expected = [&] {
            return std::string("expected ") + what + " from " + std::to_string(low) + " to " +
                   std::to_string(high);
        };
        if (!at_digit()) fail(expected() + ", found " + describe(next_));
        long long value = take() - '0';
        if (value == 0 && at_digit()) fail(expected() + ", found a leading zero");
        while (at_digit() && value <= high) value = 10 * value + (take() - '0');
        if (value < low || value > high)
            fail(expected() + ", found " + std::to_string(value) + (at_digit() ? "..." : ""));
        return static_cast<int>(value);
    }

    void space() { expect(' '); }
    void line_break() { expect('\n'); }
    void end_of_file() { expect(EOF); }

    /// Reports a fault at the start of what was read last.
    [[noreturn]] void fail(const std::string& message) const {
        std::fprintf(stderr, "line %d, column %d: %s\n", mark_.line, mark_.column, message.c_str());
        std::exit(exit_invalid);
    }

private:
    struct Place {
        int line = 1;
        int column = 1;
    };

    static std::string describe(int character) {
        switch (character) {
            case EOF: return "the end of the file";
            case ' ': return "a space";
            case '\t': return "a tab";
            case '\n': return "a line break";
            case '\r': return "a carriage return";
            default: break;
        }
        if (character < ' ' || character > '~') return "byte " + std::to_string(character);
        return {'"', static_cast<char>(character), '"'};
    }

    void expect(int character) {
        mark_ = here_;
        if (next_ != character) fail("expected " + describe(character) + ", found " + describe(next_));
        take();
    }

    bool at_digit() const { return next_ >= '0' && next_ <= '9'; }

    int take() {
        const int taken = next_;
        here_ = taken == '\n' ? Place{here_.line + 1, 1} : Place{here_.line, here_.column + 1};
        next_ = std::getchar();
        return taken;
    }

    int next_ = std::getchar();
    Place here_;
    Place mark_;
};

}  // namespace validator
