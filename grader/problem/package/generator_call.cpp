#include "problem/package/generator_call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/digest.hpp"
#include "base/text.hpp"

namespace grader::problem {
namespace {

constexpr std::uint32_t seed_range = 1U << 31;

/// Returns the position of "{seed}" or "{seed:N}" in a word. The seed is a hash of the command's text, so
/// another N only gives another seed.
std::size_t start_of_seed(std::string_view word) {
    return std::min(word.find("{seed}"), word.find("{seed:"));
}

}  // namespace

bool holds_seed(std::string_view argument) {
    return argument.find('}', start_of_seed(argument)) != std::string_view::npos;
}

bool GeneratorCall::is_seeded() const {
    return std::ranges::any_of(arguments, holds_seed);
}

std::vector<std::string> GeneratorCall::arguments_for_try(std::uint32_t attempt) const {
    std::vector<std::string> filled = arguments;
    for (std::string& word : filled) {
        if (!holds_seed(word)) continue;
        const std::size_t start = start_of_seed(word);
        word.replace(start, word.find('}', start) - start + 1, std::to_string((seed + attempt) % seed_range));
    }
    return filled;
}

std::vector<std::string> split_command(std::string_view command) {
    std::vector<std::string> words;
    char open_quote = '\0';
    bool in_word = false;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char c = command[at];
        const bool separates = open_quote == '\0' && is_space(c);
        if (!separates && !in_word) words.emplace_back();
        in_word = !separates;
        const std::string_view next = command.substr(at + 1, 1);
        const bool escapes =
            open_quote == '\0' ? !next.empty() : open_quote == '"' && (next == "\"" || next == "\\");
        if (c == '\\' && escapes) {
            words.back() += command[++at];
        } else if (open_quote == '\0' ? c == '"' || c == '\'' : c == open_quote) {
            open_quote = open_quote == '\0' ? c : '\0';
        } else if (in_word) {
            words.back() += c;
        }
    }
    return words;
}

std::uint32_t seed_of(const std::string& salt, std::int64_t count, std::string_view command) {
    const auto hash =
        sha512(fmt::format("{}{}{}", salt, count == 1 ? "" : fmt::format(":{}", count - 1), trim(command)));
    std::uint32_t seed = 0;
    for (const unsigned char byte : std::span(hash).last(4)) seed = seed << 8 | byte;
    return seed % seed_range;
}

}  // namespace grader::problem
