#include "problem/compare/prompts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/rational.hpp"
#include "base/text.hpp"
#include "problem/compare/phrases.hpp"

namespace grader::problem {
namespace {

/// These words deny or change a value, or are answers themselves, so they never count as a label.
constexpr std::string_view telling_words =
    " yes no true false not non never cannot can't isn't aren't doesn't impossible minus negative ";
constexpr std::string_view request_words = " enter please ";
constexpr std::string_view greeting_words = " welcome goodbye bye thank thanks press ";

bool is_number_item(const OutputItem& item) {
    return item.kind == OutputItem::Kind::number;
}

bool is_word_item(const OutputItem& item) {
    return item.kind == OutputItem::Kind::word;
}

/// Returns whether the phrase asks for input without a colon, as "Enter 2 numbers (0-9)" does. A result may
/// follow such words on the same line, so a number elsewhere in the phrase makes it no request.
bool is_request(const Phrase& phrase) {
    if (!phrase.starts_with_one_of(request_words)) return false;
    bool is_in_brackets = false;
    const OutputItem* before = &phrase.items.front();
    for (const OutputItem& item : phrase.items) {
        if (item.is_among(" ( ) ")) is_in_brackets = item.text == "(";
        const bool is_a_count = before->is_among(" enter a the ") && &item != &phrase.items.back();
        if (!is_in_brackets && (is_number_item(item) ? !is_a_count : item.is_among(telling_words)))
            return false;
        before = &item;
    }
    return true;
}

/// Returns the word with which the phrase may contradict the answer, or "". A prompt may hold any words, as
/// in "Enter yes or no:", unless it starts with an answer.
std::string_view telling_word_in(const Phrase& phrase) {
    const auto word =
        std::ranges::find_if(phrase.items, [](auto& item) { return item.is_among(telling_words); });
    if (word == phrase.items.end() || is_request(phrase)) return "";
    if (phrase.wording().starts_with("no of ")) return "";
    if (phrase.kind != Phrase::Kind::prompt) return word->text;
    return phrase.starts_with_one_of(" yes no true false not impossible ") ? word->text : "";
}

/// Returns the items whose numbers are results. In a prompt or a label, those are the items before its first
/// word: "Sum: 5, product: 6" has the results 5 and 6.
std::span<const OutputItem> result_items(const Phrase& phrase) {
    if (phrase.kind == Phrase::Kind::rest)
        return is_request(phrase) ? std::span<const OutputItem>() : phrase.items;
    return {phrase.items.begin(), std::ranges::find_if(phrase.items, is_word_item)};
}

/// Holds a piece of the output that is compared with a token of the answer.
struct PrintedValue {
    std::string_view text;
    std::size_t line = 0;
    /// These are the words of the prompt or label before the value.
    std::string label{};
    /// Whether the value is a part of the input that starts a label, as 3 and 4 are in "3 + 4 = 7".
    bool restates_input = false;
};

using PrintedValues = std::vector<PrintedValue>;

class PromptedOutput {
public:
    PromptedOutput(std::string_view input, std::string_view output, const CompareOptions& options)
        : input_(split_words(input)),
          in_input_(input_.begin(), input_.end()),
          lines_(split_lines(output)),
          options_(options) {
        for (std::string_view& line : lines_) line = trim(line);
    }

    /// Returns the output's results for an answer of numbers. Words that may be results too are included, and
    /// so cause a difference.
    PrintedValues numbers() const {
        PrintedValues values;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            const std::vector<Phrase> phrases = phrases_of(lines_[line]);
            const std::size_t before = values.size();
            std::string label;
            for (std::size_t at = 0; at < phrases.size(); ++at) {
                const std::size_t first = values.size();
                add_numbers(phrases[at], line, label, values);
                if (first == before && restates_input(phrases, at) && has_number(phrases.back())) {
                    for (PrintedValue& value : std::span(values).subspan(first)) value.restates_input = true;
                }
                if (const std::string_view word = telling_word_in(phrases[at]); !word.empty())
                    values.push_back({word, line});
                if (!phrases[at].wording().empty()) label = label_of(phrases[at]);
            }
            if (const Phrase& rest = phrases.back(); is_lone_word(rest))
                values.push_back({rest.items[0].text, line});
        }
        return values;
    }

    /// Returns the output's results for an answer that has words. They are the tokens that follow the prompts
    /// and labels of each line. `expected` decides only how many of those to leave out, because the answer
    /// may itself look like a label, as "Case 1: yes" does.
    PrintedValues tokens(const Words& expected, bool skips_greetings) const {
        PrintedValues values;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            const std::vector<Phrase> phrases = phrases_of(lines_[line]);
            const auto wanted = std::span(expected).subspan(std::min(values.size(), expected.size()));
            std::string label;
            std::size_t at = 0;
            for (; !fits(phrases[at].onwards, wanted) && may_be_left_out(phrases, at); ++at) {
                if (!phrases[at].wording().empty()) label = label_of(phrases[at]);
            }
            std::string_view rest = phrases[at].onwards;
            const bool is_wanted = fits(rest, wanted);
            if (!is_wanted && skips_greetings && is_greeting(phrases[at], at == 0)) continue;
            for (std::size_t index = 0; !rest.empty(); ++index) {
                std::string_view token = take_token(rest);
                if (is_wanted && !options_.match(wanted[index], token)) token.remove_suffix(1);
                values.push_back({token, line, label});
            }
        }
        return values;
    }

    /// Returns whether the values are the answer, or the whole input and then the answer.
    bool accepts(const PrintedValues& values, const Words& answer) const {
        if (are_equal(answer, values)) return true;
        const std::size_t echoed = input_.size();
        if (echoed == 0 || answer.empty() || values.size() != echoed + answer.size()) return false;
        if (!are_equal(input_, std::span(values).first(echoed)) ||
            !are_equal(answer, std::span(values).subspan(echoed)))
            return false;
        // An echo must stand apart from the answer. Otherwise a countdown that wrongly starts with the input
        // would pass.
        const PrintedValue& last = values[echoed - 1];
        const PrintedValue& first = values[echoed];
        if (!first.label.empty()) return first.label != last.label;
        return first.line > last.line && echoed > 1 && answer.size() == 1;
    }

    Difference difference(const PrintedValues& values, const Words& answer) const {
        const auto [wanted, found] = std::ranges::mismatch(
            answer, values, [&](auto& token, auto& value) { return options_.match(token, value.text); });
        const std::string expected = wanted == answer.end() ? "" : abridged(*wanted, 100);
        Difference result{"", expected, "", {0, expected.size()}, {}};
        if (found == values.end()) {
            result.message = fmt::format(
                "expected {}, but the output has no more than prompts and labels left", in_quotes(expected));
            result.output_line = lines_.empty() ? "" : abridged(lines_.back(), 200);
            return result;
        }
        result.message =
            fmt::format("line {}: expected {}, got {}, with prompts ignored", found->line + 1,
                        expected.empty() ? "no more results" : in_quotes(expected), in_quotes(found->text));
        const std::string_view line = lines_[found->line];
        result.output_line = abridged(line, 200);
        const auto start = static_cast<std::size_t>(found->text.data() - line.data());
        if (start + found->text.size() <= 190) result.output_mark = {start, found->text.size()};
        return result;
    }

    const Words& input() const { return input_; }

    /// Returns whether the rest of a line only greets or asks. A line of "=" or "-" may underline a greeting.
    static bool is_greeting(const Phrase& phrase, bool is_whole_line) {
        if (phrase.kind != Phrase::Kind::rest) return false;
        return is_request(phrase) || (is_whole_line && phrase.starts_with_one_of(greeting_words) &&
                                      telling_word_in(phrase).empty());
    }

private:
    static std::string label_of(const Phrase& phrase) { return abridged(phrase.wording(), 100); }
    static bool has_number(const Phrase& phrase) { return std::ranges::any_of(phrase.items, is_number_item); }

    /// A word by itself, such as "Fizz" or "Unreachable", is a result and no remark.
    static bool is_lone_word(const Phrase& rest) {
        return rest.items.size() == 1 && is_word_item(rest.items[0]) &&
               !rest.starts_with_one_of(greeting_words) && !is_request(rest);
    }

    static std::string_view take_token(std::string_view& text, std::size_t longest = std::string_view::npos) {
        while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
        const std::string_view start = text.substr(0, longest);
        const std::string_view token(start.begin(), std::ranges::find_if(start, is_space));
        text.remove_prefix(token.size());
        return token;
    }

    static void add_numbers(const Phrase& phrase, std::size_t line, std::string label,
                            PrintedValues& values) {
        const OutputItem* dash = nullptr;
        std::string words;
        for (const OutputItem& item : result_items(phrase)) {
            if (is_word_item(item)) {
                if (words.size() < 100) words += ascii_lower(item.text) + " ";
                label = words;
                dash = nullptr;
            } else if (!is_number_item(item)) {
                if (item.is_among(" - \u2212 \u2013 \u2014 < = ")) dash = &item;
            } else {
                // A sign that stands apart, as in "- 7", "-$7" or "!= 7", is kept so that the value is not 7.
                const char* start = (dash != nullptr ? dash : &item)->text.data();
                values.push_back({{start, item.text.data() + item.text.size()}, line, label});
                words.clear();
                dash = nullptr;
            }
        }
    }

    /// Returns whether the phrase is a label whose leading numbers are all in the input.
    bool restates_input(const std::vector<Phrase>& phrases, std::size_t at) const {
        // A number directly after a label is that label's value.
        if (phrases[at].kind != Phrase::Kind::label ||
            (at > 0 && phrases[at - 1].kind == Phrase::Kind::label))
            return false;
        return std::ranges::all_of(result_items(phrases[at]), [&](const OutputItem& item) {
            return !is_number_item(item) || in_input_.contains(item.text) ||
                   (item.text.starts_with('+') && in_input_.contains(item.text.substr(1)));
        });
    }

    bool may_be_left_out(const std::vector<Phrase>& phrases, std::size_t at) const {
        const Phrase& phrase = phrases[at];
        if (phrase.kind == Phrase::Kind::rest || !telling_word_in(phrase).empty()) return false;
        // Symbols before a colon may be a part of a drawing.
        if (at == 0 && !phrase.items.empty() && phrase.wording().empty() && !has_number(phrase)) return false;
        return std::ranges::none_of(result_items(phrase), is_number_item) || restates_input(phrases, at);
    }

    /// Returns whether `text` is the next tokens of the answer. It may end in an extra "." or "!".
    bool fits(std::string_view text, std::span<const std::string> wanted) const {
        // Only as much is read as could match, so that a long line with many colons takes linear time.
        const std::size_t slack = options_.tolerance.is_set() ? 40 : 1;
        for (const std::string& next : wanted) {
            std::string_view token = take_token(text, next.size() + slack);
            if (!text.empty() && !is_space(text.front())) return false;
            const bool has_stop = text.empty() && (token.ends_with('.') || token.ends_with('!'));
            if (!options_.match(next, token) &&
                !(has_stop && options_.match(next, token.substr(0, token.size() - 1))))
                return false;
            if (text.empty()) return true;
        }
        return false;
    }

    bool are_equal(const Words& expected, std::span<const PrintedValue> values) const {
        return std::ranges::equal(expected, values, [&](const std::string& token, const PrintedValue& value) {
            return options_.match(token, value.text);
        });
    }

    Words input_;
    std::set<std::string_view> in_input_;
    std::vector<std::string_view> lines_;
    const CompareOptions& options_;
};

}  // namespace

std::optional<Difference> compare_without_prompts(std::string_view input, std::string_view answer,
                                                  std::string_view output, const CompareOptions& options) {
    const Words expected = split_words(answer);
    const PromptedOutput printed(input, output, options);
    if (!expected.empty() && std::ranges::all_of(expected, is_decimal_number)) {
        PrintedValues values = printed.numbers();
        if (printed.accepts(values, expected)) return std::nullopt;
        std::erase_if(values, [](const PrintedValue& value) { return value.restates_input; });
        return printed.accepts(values, expected) ? std::nullopt
                                                 : std::optional(printed.difference(values, expected));
    }
    // If the answer is "Welcome", then "Goodbye" is a wrong answer and no greeting.
    const bool skips_greetings = std::ranges::none_of(split_lines(answer), [](std::string_view line) {
        return PromptedOutput::is_greeting(phrases_of(line).front(), true);
    });
    const PrintedValues values = printed.tokens(expected, skips_greetings);
    if (printed.accepts(values, expected)) return std::nullopt;
    Words with_echo = printed.input();
    with_echo.insert(with_echo.end(), expected.begin(), expected.end());
    if (printed.accepts(printed.tokens(with_echo, skips_greetings), expected)) return std::nullopt;
    return printed.difference(values, expected);
}

std::optional<Difference> check_output(const Blob& input, const Blob& answer, const Blob& output,
                                       const CompareOptions& options) {
    // Without the flag, the second comparison only yields a hint, which is not worth much time.
    const Bytes most = options.ignores_prompts ? max_prompted_output : 16 * KiB;
    std::optional<Difference> difference = compare(answer, output, options);
    if (!difference || options.space_change_sensitive || answer.size() > most) return difference;
    if (output.size() > most) {
        if (options.ignores_prompts)
            difference->message += "\nprompts are ignored only in an output of up to " + format_size(most);
        return difference;
    }
    std::optional<Difference> remaining = compare_without_prompts(input.size() > most ? "" : input.view(),
                                                                  answer.view(), output.view(), options);
    if (options.ignores_prompts) return remaining;
    if (!remaining) difference->message += fmt::format("\n{}", only_prompts_differ);
    return difference;
}

}  // namespace grader::problem
