#include "server/pages/diff.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <ctime>
#include <random>

namespace grader::server::pages {
namespace {

using TextLines = std::vector<std::string>;

/// Diffs two texts that have one character on each line, and writes a gap as "~".
std::string short_diff(std::string_view before, std::string_view after) {
    const auto lines_of = [](std::string_view text) {
        TextLines lines;
        for (const char c : text) lines.emplace_back(1, c);
        return lines;
    };
    std::string shown;
    for (const DiffLine& line : diff_lines(lines_of(before), lines_of(after)))
        shown.append(1, " -+~"[static_cast<int>(line.kind)]).append(line.text);
    return shown;
}

TextLines lines_without(const std::vector<DiffLine>& diff, DiffLine::Kind kind) {
    TextLines lines;
    for (const DiffLine& line : diff) {
        if (line.kind != kind) lines.push_back(line.text);
    }
    return lines;
}

TEST(Diffs, ListRemovalsFirstAndKeepThreeLinesOfContext) {
    EXPECT_EQ(short_diff("abcd", "bxda"), "-a b-c+x d+a");
    EXPECT_EQ(short_diff("abcdefghi", "abcdXfghi"), "~ b c d-e+X f g h~");
    EXPECT_EQ(short_diff("abcdefgh", "XbcdefgY"), "-a+X b c d e f g-h+Y");
    EXPECT_EQ(short_diff("abcdefghi", "XbcdefghY"), "-a+X b c d~ f g h-i+Y");
    EXPECT_EQ(short_diff("", "a"), "+a");
    EXPECT_EQ(short_diff("a", ""), "-a");
    EXPECT_EQ(short_diff("abc", "abc"), "");
}

TEST(Diffs, LeadFromOneTextToTheOther) {
    EXPECT_TRUE(rc::check([] {
        const auto text = rc::gen::container<TextLines>(rc::gen::element<std::string>("", "a", "b", "c\r"));
        const TextLines before = *text;
        const TextLines after = *text;
        const std::vector<DiffLine> diff = diff_lines(before, after);
        RC_ASSERT(diff.empty() == (before == after));
        RC_PRE(!diff.empty() && std::ranges::count(diff, DiffLine::Kind::gap, &DiffLine::kind) == 0);
        RC_ASSERT(lines_without(diff, DiffLine::Kind::added) == before);
        RC_ASSERT(lines_without(diff, DiffLine::Kind::removed) == after);
    }));
}

TEST(Diffs, OfTheLongestShownTextsAreQuickEvenIfTheTextsAreUnrelated) {
    std::minstd_rand random;
    const auto text = [&] {
        TextLines lines(20'000);
        for (std::string& line : lines) line = std::to_string(random() % 100);
        return lines;
    };
    const std::clock_t start = std::clock();
    EXPECT_GT(diff_lines(text(), text()).size(), 20'000);
    EXPECT_LT(std::clock() - start, 2 * CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace grader::server::pages
