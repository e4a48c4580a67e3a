// This file reads integers that are separated by any white space, and tracks the line that each is on.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstring>
#include <istream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace reference {

/// Thrown for malformed input. The message starts with the line number, as in "line 3: ...".
class InputError : public std::runtime_error {
public:
    InputError(std::size_t line, const std::string& message)
        : std::runtime_error("line " + std::to_string(line) + ": " + message) {}
};

inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/// The reader holds one block of the input at a time, so the input may be of any length.
class TokenReader {
public:
    static constexpr std::ptrdiff_t lookahead = 64;

    explicit TokenReader(std::istream& input) : input_(input) {}
    TokenReader(const TokenReader&) = delete;
    TokenReader& operator=(const TokenReader&) = delete;

    /// Returns the next integer, and throws unless it is in [low, high]. `what` names the integer in the
    /// message.
    int read(std::string_view what, int low, int high) {
        skip_space();
        int value = 0;
        const char* const limit = next_ + std::min(end_ - next_, longest_token + 1);
        const auto [stop, error] = std::from_chars(next_, limit, value);
        const bool whole = stop == end_ || is_space(*stop);
        if (error != std::errc() || !whole || stop - next_ > longest_token || value < low || value > high) {
            reject(what, low, high);
        }
        next_ = stop;
        return value;
    }

    /// Returns some of the text from the next token on, for a caller that parses many tokens at once. The
    /// text has at least `lookahead` characters, unless the input ends sooner.
    std::string_view peek() {
        skip_space();
        return {next_, end_};
    }

    /// Skips text that peek() returned. The skipped text must not hold a line break.
    void skip(std::size_t length) { next_ += length; }

    /// Throws unless only white space is left.
    void expect_end() {
        if (!peek().empty()) fail("expected nothing after the end marker, found " + describe_token());
    }

    /// Throws an InputError on the line of the last token.
    [[noreturn]] void fail(const std::string& message) const { throw InputError(token_line_, message); }

private:
    static constexpr std::ptrdiff_t block_size = 1 << 16;
    static constexpr std::ptrdiff_t longest_token = 20;

    void skip_space() {
        // This is a fast path for the usual gap between two rows, which is a single line break.
        if (end_ - next_ > lookahead && next_[0] == '\n' && next_[1] > ' ') {
            ++next_;
            ++token_line_;
        } else {
            skip_any_space();
        }
    }

    void skip_any_space() {
        for (std::size_t line = token_line_;; ++next_) {
            if (end_ - next_ < lookahead) refill();
            if (next_ == end_) return;
            if (!is_space(*next_)) {
                token_line_ = line;
                return;
            }
            if (*next_ == '\n') ++line;
        }
    }

    void refill() {
        if (!input_) return;
        const std::ptrdiff_t kept = end_ - next_;
        std::memmove(block_.data(), next_, static_cast<std::size_t>(kept));
        input_.read(block_.data() + kept, block_size - kept);
        next_ = block_.data();
        end_ = next_ + kept + input_.gcount();
    }

    [[noreturn]] void reject(std::string_view what, int low, int high) const {
        const std::string range = std::to_string(low) + (low == high ? "" : " to " + std::to_string(high));
        fail("expected " + std::string(what) + " (" + range + "), found " + describe_token());
    }

    /// Returns the next token, shortened and safe to print.
    std::string describe_token() const {
        if (next_ == end_) return "the end of the input";
        std::string text = "\"";
        for (const char* at = next_; at != end_ && !is_space(*at); ++at) {
            if (at - next_ == longest_token) return text + "...\"";
            text += *at >= ' ' && *at <= '~' ? *at : '?';
        }
        return text + '"';
    }

    std::istream& input_;
    std::vector<char> block_ = std::vector<char>(block_size);
    const char* next_ = block_.data();
    const char* end_ = block_.data();
    std::size_t token_line_ = 1;
};

}  // namespace reference
