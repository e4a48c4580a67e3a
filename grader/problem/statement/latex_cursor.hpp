#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace grader::problem {

/// Reads LaTeX piece by piece from the front, and counts the lines.
class LatexCursor {
public:
    explicit LatexCursor(std::string_view text) : rest_(text) {}

    std::string_view rest() const { return rest_; }
    int line() const { return line_; }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Takes the text up to and including the next `end`, or all the rest if there is none.
    std::string_view take_through(std::string_view end) {
        return take(std::min(rest_.find(end), rest_.size()) + end.size());
    }

    /// Takes a backslash with the word, or the one other character, that follows it. The cursor must be at
    /// the backslash.
    std::string_view take_command() {
        const auto* end = std::find_if_not(rest_.begin() + 1, rest_.end(), [](char c) {
            return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        });
        return take(std::max<std::size_t>(2, static_cast<std::size_t>(end - rest_.begin())));
    }

    /// Takes the brackets that come next, and returns the text within them. If no bracket comes next, nothing
    /// is taken.
    std::optional<std::string> take_argument(char opener = '{', char closer = '}') {
        const std::size_t start = rest_.find_first_not_of(" \t\n");
        if (start == std::string_view::npos || rest_[start] != opener || has_unclosed_) return std::nullopt;
        int depth = 0;
        for (std::size_t at = start; at < rest_.size(); at += rest_[at] == '\\' ? 2U : 1U) {
            depth += static_cast<int>(rest_[at] == opener) - static_cast<int>(rest_[at] == closer);
            if (depth == 0) return std::string(take(at + 1).substr(start + 1, at - start - 1));
        }
        has_unclosed_ = true;
        return std::nullopt;
    }

private:
    std::string_view rest_;
    int line_ = 1;
    /// Whether an argument was never closed. No further argument is sought then, because the text is broken
    /// and each search could cost a pass over it.
    bool has_unclosed_ = false;
};

}  // namespace grader::problem
