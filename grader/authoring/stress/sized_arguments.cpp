#include "authoring/stress/sized_arguments.hpp"

#include <algorithm>

#include "base/rational.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

/// Returns whether a single dot is at `at`. Two dots make a range.
bool is_decimal_point(const std::string& word, std::size_t at) {
    return at < word.size() && word[at] == '.' && (at == 0 || word[at - 1] != '.') && word[at + 1] != '.';
}

/// Replaces each number in the word by what `change` returns for it.
void change_numbers(std::string& word, const std::function<std::int64_t(std::int64_t)>& change) {
    constexpr double largest = 4e18;
    for (std::size_t at = 0; at < word.size();) {
        std::size_t end = word.compare(at, 5, "{seed") == 0 ? std::min(word.find('}', at), word.size()) : at;
        while (end < word.size() && is_name_character(word[end])) ++end;
        const std::optional<Rational> number = Rational::parse(word.substr(at, end - at));
        if (number && number->to_double() < largest && !is_decimal_point(word, at - 1) &&
            !is_decimal_point(word, end)) {
            const auto value = static_cast<std::int64_t>(number->to_double());
            if (const std::int64_t changed = change(value); changed != value) {
                word.replace(at, end - at, std::to_string(changed));
                end = at + std::to_string(changed).size();
            }
        }
        at = std::max(end, at + 1);
    }
}

}  // namespace

std::vector<std::int64_t> numbers_in(const std::vector<std::string>& arguments) {
    std::vector<std::int64_t> numbers;
    for (std::string word : arguments)
        change_numbers(word, [&](std::int64_t value) { return numbers.emplace_back(value); });
    return numbers;
}

std::vector<std::string> with_numbers(std::vector<std::string> arguments,
                                      const std::vector<std::int64_t>& numbers) {
    std::size_t next = 0;
    for (std::string& word : arguments)
        change_numbers(word, [&](std::int64_t) { return numbers.at(next++); });
    return arguments;
}

}  // namespace grader::authoring
