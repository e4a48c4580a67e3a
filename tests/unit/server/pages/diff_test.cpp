#include "server/pages/diff.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>

namespace grader::server::pages {
namespace {

using TextLines = std::vector<std::string>;

TextLines lines_without(const std::vector<LineEdit>& edits, LineEdit::Kind kind) {
    TextLines lines;
    for (const LineEdit& edit : edits) {
        if (edit.kind != kind) lines.emplace_back(edit.line);
    }
    return lines;
}

std::size_t max_lines_in_common(const TextLines& before, const TextLines& after) {
    std::vector<std::size_t> row(after.size() + 1);
    for (const std::string& line : before) {
        const std::vector<std::size_t> above = row;
        for (std::size_t at = 0; at < after.size(); ++at)
            row[at + 1] = line == after[at] ? above[at] + 1 : std::max(row[at], above[at + 1]);
    }
    return row.back();
}

TEST(LineEdits, AreTheFewestWithRemovalsFirst) {
    const TextLines before = {"a", "b", "c", "d"};
    const TextLines after = {"b", "x", "d", "a"};
    std::string shown;
    const std::vector<LineEdit> edits = line_edits(before, after).value();
    for (const LineEdit& edit : edits) shown.append(1, " -+"[static_cast<int>(edit.kind)]).append(edit.line);
    EXPECT_EQ(shown, "-a b-c+x d+a");
}

TEST(LineEdits, LeadFromOneTextToTheOther) {
    EXPECT_TRUE(rc::check([] {
        const auto text = rc::gen::container<TextLines>(rc::gen::element<std::string>("", "a", "b", "c"));
        const TextLines before = *text;
        const TextLines after = *text;
        const std::vector<LineEdit> edits = line_edits(before, after).value();
        RC_ASSERT(lines_without(edits, LineEdit::Kind::added) == before);
        RC_ASSERT(lines_without(edits, LineEdit::Kind::removed) == after);
        RC_ASSERT(edits.size() == before.size() + after.size() - max_lines_in_common(before, after));
    }));
}

TEST(LineEdits, AreFoundInLongTextsUnlessTheyAreTooMany) {
    TextLines before(20'000, "same");
    TextLines after = before;
    after[10'000] = "other";
    EXPECT_EQ(line_edits(before, after).value().size(), 20'001);
    EXPECT_TRUE(line_edits({}, TextLines(max_line_edits, "new")));
    EXPECT_FALSE(line_edits({}, TextLines(max_line_edits + 1, "new")));
}

}  // namespace
}  // namespace grader::server::pages
