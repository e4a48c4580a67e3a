// This test checks the flag by_lines against a plain comparison of normalised lines.
#include <string>

#include "base/text.hpp"
#include "problem/compare/compare.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

Words normalised_lines(const std::string& text, const std::string& rule) {
    Words lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    for (std::string& line : lines) {
        line.erase(line.find_last_not_of(rule == "exact" ? "\r" : " \t\r") + 1);
        if (rule == "words") line = join(split_words(line), " ");
    }
    while (rule != "exact" && !lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

}  // namespace

TEST(ByLines, AgreesWithComparingNormalisedLinesOnAllShortTexts) {
    Words texts = {""};
    for (std::size_t next = 0; texts[next].size() < 3; ++next) {
        for (const char letter : {'a', ' ', '\n', '\r'}) texts.push_back(texts[next] + letter);
    }
    for (const std::string rule : {"words", "trimmed", "exact"}) {
        const problem::CompareOptions options = problem::CompareOptions::parse(Words{"by_lines", rule});
        for (const std::string start : {"", "b"}) {
            for (const std::string& answer : texts) {
                for (const std::string& output : texts) {
                    ASSERT_EQ(
                        !problem::compare(Blob(start + answer), Blob(start + output), options,
                                          {.piece_size = 2}),
                        normalised_lines(start + answer, rule) == normalised_lines(start + output, rule))
                        << rule << ::testing::PrintToString(Words{start + answer, start + output});
                }
            }
        }
    }
}

}  // namespace grader::testing
