#include "problem/compare/matchers.hpp"

#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

using Matching = problem::MatcherKind;

bool passes_matcher(problem::MatcherKind kind, const Words& texts, std::string_view output) {
    return !problem::mismatch_of({kind, texts}, output);
}

}  // namespace

TEST(Matchers, TextForgivesOnlyTheEndsOfLines) {
    EXPECT_TRUE(passes_matcher(Matching::text, {"a b\nc"}, "a b \r\nc\n\n"));
    for (const char* output : {"a  b\nc", "A b\nc", "a b c", "a b\n\nc", "a b\nc\nd", ""})
        EXPECT_FALSE(passes_matcher(Matching::text, {"a b\nc"}, output)) << output;
    EXPECT_TRUE(passes_matcher(Matching::exact, {"a\n"}, "a\n"));
    for (const char* output : {"a", "a \n", "a\n\n"})
        EXPECT_FALSE(passes_matcher(Matching::exact, {"a\n"}, output)) << output;
}

TEST(Matchers, ContainsFindsWholeWordsAndNumbers) {
    EXPECT_TRUE(passes_matcher(Matching::contains, {"größe ok"}, "> GRÖSSE \n OK!"));
    for (const char* output : {"4", "is 4.", "3-4", "41 or 4"})
        EXPECT_TRUE(passes_matcher(Matching::contains, {"4"}, output)) << output;
    for (const char* output : {"41", "14", "4.5", "0.4", "is -4"})
        EXPECT_FALSE(passes_matcher(Matching::contains, {"4"}, output)) << output;
    EXPECT_FALSE(passes_matcher(Matching::contains, {"valid"}, "INVALID"));
    EXPECT_TRUE(passes_matcher(Matching::lacks, {"valid"}, "INVALID"));
    EXPECT_FALSE(passes_matcher(Matching::lacks, {"not"}, "Not prime"));
}

TEST(Matchers, LinesMustComeInOrder) {
    EXPECT_TRUE(passes_matcher(Matching::lines, {"one", "two", "one"}, "Menu: one\ndebug\nthen two\none"));
    EXPECT_FALSE(passes_matcher(Matching::lines, {"one", "two", "one"}, "one\none\ntwo"));
}

TEST(Matchers, LastNumberComparesValues) {
    for (const char* output : {"Change owed: 41\n4\n", "4.0 coins", "it is 4.", "0.4e1", "3-4", "wait...4"})
        EXPECT_TRUE(passes_matcher(Matching::last_number, {"4", "0"}, output)) << output;
    for (const char* output : {"4 or 5", "-4", "0.4", ".4", "14", "4.01", "four", "4e1"})
        EXPECT_FALSE(passes_matcher(Matching::last_number, {"4", "0"}, output)) << output;
    EXPECT_TRUE(passes_matcher(Matching::last_number, {"-1.33", "0.01"}, "mean: -1.3333"));
}

TEST(Matchers, RegexLooksAnywhere) {
    EXPECT_TRUE(passes_matcher(Matching::regex, {"^b+$"}, "a\nbb\nc"));
    EXPECT_FALSE(passes_matcher(Matching::regex, {"^b+$"}, "abb"));
}

}  // namespace grader::testing
