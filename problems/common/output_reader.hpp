// Reads a submission's output for an output validator, and trusts none of it.
#pragma once

#include <charconv>
#include <cstdio>
#include <istream>
#include <stdexcept>
#include <string>

namespace checker {

/// The output breaks a rule of the problem.
class WrongAnswer : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Takes tokens separated by any white space, and throws WrongAnswer at one that does not fit. It waits for
/// nothing past the character that ends a token, so it also serves interactive problems.
class OutputReader {
public:
    explicit OutputReader(std::istream& output) : output_(output) {}

    /// Names the part being read, such as "board 3", in later messages.
    void enter(const std::string& part) { prefix_ = part + ": "; }

    /// `what` names the number in the message.
    int number(const std::string& what, int low, int high) {
        const std::string token = next_token();
        const char* const end = token.data() + token.size();
        int value = 0;
        const auto [stop, error] = std::from_chars(token.data(), end, value);
        if (error != std::errc() || stop != end || value < low || value > high)
            reject_token(what + " from " + std::to_string(low) + " to " + std::to_string(high), token);
        return value;
    }

    /// A token that is a single character of `choices`.
    char symbol(const std::string& what, const std::string& choices) {
        const std::string token = next_token();
        if (token.size() != 1 || choices.find(token[0]) == std::string::npos) reject_token(what, token);
        return token[0];
    }

    void end_of_output() {
        prefix_.clear();
        if (const std::string token = next_token(); !token.empty()) reject_token("nothing more", token);
    }

    [[noreturn]] void reject(const std::string& message) const { throw WrongAnswer(prefix_ + message); }

private:
    static constexpr std::size_t longest_token = 20;

    /// Empty at the end of the output. Safe to print, and cut short with "..." if it is too long to be right.
    std::string next_token() {
        std::string token;
        for (int c = output_.get(); c != EOF; c = output_.get()) {
            if (c == ' ' || (c >= '\t' && c <= '\r')) {
                if (!token.empty()) break;
            } else if (token.size() == longest_token) {
                return token + "...";
            } else if (c > ' ' && c <= '~') {
                token += static_cast<char>(c);
            } else {
                token += "<byte " + std::to_string(c) + ">";
                break;
            }
        }
        return token;
    }

    [[noreturn]] void reject_token(const std::string& expected, const std::string& token) const {
        reject("expected " + expected + ", found " +
               (token.empty() ? "the end of the output" : '"' + token + '"'));
    }

    std::istream& output_;
    std::string prefix_;
};

}  // namespace checker
