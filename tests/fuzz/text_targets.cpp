// What programs print, and the sources and values that people type.
#include <algorithm>

#include "authoring/mutate/mutations.hpp"
#include "authoring/stress/input_text.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/rational.hpp"
#include "base/timestamp.hpp"
#include "base/url.hpp"
#include "course/similarity/token_stream.hpp"
#include "fuzz/targets.hpp"
#include "problem/compare/compare.hpp"
#include "problem/compare/prompts.hpp"
#include "runner/language/hints.hpp"
#include "runner/language/java_outline.hpp"

namespace grader::fuzz {
namespace {

void read_as_source(const std::string& source) {
    runner::outline_java(source);
    for (const char* name : {"a.cpp", "a.java", "a.py", "a.rs"}) {
        const File file{name, false, source};
        runner::compile_hints({file}, source);
        const course::TokenStream stream = course::token_stream({file});
        for (const course::NormalToken& token : stream.tokens)
            require(token.begin <= token.end && token.end <= stream.texts.at(token.file).size(),
                    "a token lies in its file");
    }
    for (const bool is_python : {false, true}) {
        for (const authoring::Mutation& mutation : authoring::mutations_of({"a", false, source}, is_python))
            require(source.substr(mutation.offset).starts_with(mutation.original),
                    "a mutation knows its place");
    }
}

void read_as_value(const std::string& typed) {
    parse_url(typed, "http");
    if (const std::optional<Rational> number = Rational::parse(typed))
        require(Rational::from_exact_text(number->exact_text()) == *number, "a number is stored exactly");
    std::optional<Timestamp> instant;
    refusable<std::invalid_argument>([&] { instant = parse_timestamp(typed, "Europe/Berlin"); });
    if (instant) format_timestamp(*instant, "Europe/Berlin");
}

}  // namespace

/// The input is a line of flags, the answer, a "|" and the output.
void comparer(std::string_view input) {
    const std::size_t flags_end = input.find('\n');
    const std::size_t bar = input.find('|', flags_end);
    if (bar == std::string_view::npos) return;
    const Blob answer(std::string(input.substr(flags_end, bar - flags_end).substr(1)));
    const Blob output(std::string(input.substr(bar + 1)));
    refusable<InputError>([&] {
        const problem::CompareOptions options =
            problem::CompareOptions::parse(split_words(input.substr(0, flags_end)));
        const std::optional<problem::Difference> plain =
            problem::compare(answer, output, options, {.uses_vectors = false});
        const bool tokens_match = std::ranges::equal(
            split_words(answer.view()), split_words(output.view()),
            [&](const std::string& left, const std::string& right) { return options.match(left, right); });
        const bool has_space_rule =
            options.space_change_sensitive || options.lines != problem::LineRule::none;
        require(plain ? !tokens_match || has_space_rule : tokens_match, "the tokens decide");
        const bool is_rejected =
            problem::check_output(Blob(std::string("1 2")), answer, output, options).has_value();
        require(plain || !is_rejected, "leaving out prompts rejects no right output");
        require(!problem::compare(answer, answer, options), "an answer is right");
        for (const std::size_t piece_size : {7U, 100U, 65'536U}) {
            const std::optional<problem::Difference> quick =
                problem::compare(answer, output, options, {true, piece_size});
            require(quick.value_or(problem::Difference()).message ==
                        plain.value_or(problem::Difference()).message,
                    "vectors and pieces change no result");
        }
        if (plain) require(printable(plain->message) == plain->message, "a message is safe for a terminal");
    });
}

void text(std::string_view input) {
    const std::string decoded = decode_text(input);
    require(valid_utf8(decoded) == decoded, "decoded text is valid UTF-8");
    const std::string shown = printable_line(input);
    require(valid_utf8(shown) == shown && shown.find_first_of("\n\r\033") == std::string::npos,
            "a printable line cannot steer a terminal");
    require(authoring::InputText::parse(input).render() == input,
            "an input that is taken apart is put together the same");
    read_as_source(std::string(input));
    read_as_value(std::string(input.substr(0, input.find('\n'))));
}

}  // namespace grader::fuzz
