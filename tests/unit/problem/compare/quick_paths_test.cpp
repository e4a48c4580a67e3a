// These tests check that vector instructions and reading in pieces change no result. Each way of comparing is
// checked against plain lists of tokens.
#include <fcntl.h>
#include <fmt/core.h>
#include <rapidcheck.h>

#include <algorithm>

#include "problem/compare/compare.hpp"
#include "problem/compare/kernels.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

using Tokens = std::vector<std::string>;

template <class Value>
Value one_of(const std::vector<Value>& values) {
    return *rc::gen::elementOf(values);
}

int below(int bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, bound));
}

std::string text_from(std::string_view alphabet, int length) {
    std::string text;
    while (std::ssize(text) < length)
        text += alphabet[static_cast<std::size_t>(below(static_cast<int>(alphabet.size())))];
    return text;
}

std::string spaced_out(const Tokens& tokens) {
    const auto space = [] { return text_from(" \n\r\t\v\f", below(10) == 0 ? below(80) : below(2)); };
    std::string text = space();
    for (const std::string& token : tokens) text += token + " " + space();
    if (!tokens.empty() && below(2) == 0) text.erase(text.find_last_not_of(" \n\r\t\v\f") + 1);
    return text;
}

/// Returns a random word. Its bytes include the neighbours of the letters and of white space, and bytes with
/// the top bit set.
std::string any_word() {
    using namespace std::string_view_literals;
    return text_from("aAzZ@[`{09\0\x08\x0E\x1F!\x80\xA0\xC1\xE1"sv,
                     1 + (below(10) == 0 ? below(100) : below(6)));
}

std::string written_somehow(double number) {
    return below(8) == 0
               ? fmt::format("{:.{}e}", number, 4 + below(14))
               : fmt::format("{}{:.{}f}", number >= 0 && below(30) == 0 ? "+" : "", number, 4 + below(14));
}

void damage_one(Tokens& tokens, std::string_view alphabet) {
    if (tokens.empty() || below(2) == 0) return;
    const auto token = tokens.begin() + below(static_cast<int>(tokens.size()));
    const auto place = static_cast<std::size_t>(below(static_cast<int>(token->size())));
    if (below(5) == 0) {
        tokens.erase(token);
    } else {
        token->replace(place, static_cast<std::size_t>(below(2)), text_from(alphabet, 1));
    }
}

void check_every_way(const Tokens& answers, const Tokens& outputs, const std::string& flags) {
    const problem::CompareOptions options = problem::CompareOptions::parse(split_words(flags));
    const Blob answer(spaced_out(answers));
    const Blob output(spaced_out(outputs));
    const std::optional<problem::Difference> whole =
        problem::compare(answer, output, options, {.uses_vectors = false});
    RC_ASSERT(!whole == std::ranges::equal(answers, outputs, [&](const auto& left, const auto& right) {
        return options.match(left, right);
    }));
    for (const bool uses_vectors : {false, true}) {
        for (const std::size_t piece_size : {1U, 7U, 64U, 333U, 65'536U}) {
            const std::optional<problem::Difference> found =
                problem::compare(answer, output, options, {uses_vectors, piece_size});
            RC_ASSERT(found.has_value() == whole.has_value());
            if (found) RC_ASSERT(found->message + found->output_line == whole->message + whole->output_line);
        }
    }
}

}  // namespace

TEST(QuickComparing, AgreesOnWords) {
    EXPECT_TRUE(rc::check([] {
        Tokens answers(static_cast<std::size_t>(below(120)));
        std::ranges::generate(answers, any_word);
        Tokens outputs = answers;
        const bool minds_case = below(2) == 0;
        for (std::string& token : outputs) {
            if (!minds_case && below(3) == 0) token = ascii_lower(token);
        }
        damage_one(outputs, "aA@`\xC1\xE1");
        check_every_way(answers, outputs, minds_case ? "case_sensitive" : "");
    }));
}

TEST(QuickComparing, AgreesOnNumbersNearTheTolerance) {
    EXPECT_TRUE(rc::check([] {
        const bool is_relative = below(2) == 0;
        Tokens answers;
        Tokens outputs;
        for (int count = below(120); count > 0; --count) {
            const double number = (below(2'000'000) - 999'999.5) * one_of<double>({1e-3, 1, 1e3, 1e9}) + 7e-5;
            const double bound = is_relative ? 1e-3 * std::max(std::abs(number) - 1, 0.0) : 1e-3;
            const double share =
                below(150) == 0 ? one_of<double>({0.999, 1, 1.001, -1, -1.001}) : below(80) / 100.0;
            answers.push_back(written_somehow(number));
            outputs.push_back(written_somehow(number + share * bound));
        }
        damage_one(outputs, "0.-+e/:9");
        check_every_way(answers, outputs,
                        is_relative ? "float_relative_tolerance 1e-3" : "float_absolute_tolerance 1e-3");
    }));
}

#ifdef __x86_64__
TEST(QuickComparing, UsesVectorsWhereTheProcessorHasThem) {
    const std::string flags = try_read(AT_FDCWD, "/proc/cpuinfo").value();
    EXPECT_EQ(problem::vector_kernels() != nullptr, contains(flags, " avx2 ") && contains(flags, " bmi1 "));
}
#endif

}  // namespace grader::testing
