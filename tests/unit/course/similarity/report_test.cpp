#include <boost/json/serialize.hpp>

#include "base/display.hpp"
#include "base/text.hpp"
#include "classes.hpp"
#include "course/similarity/marked_source.hpp"
#include "course/similarity/similarity_report.hpp"

namespace grader::testing {
namespace {

course::SimilarityReport small_report() {
    const std::string gcd = "def gcd(a, b):\n    while b > 0:\n        a, b = b, a % b\n    return a\n";
    course::SimilarityReport report{
        "gcd",
        {{"ada", "Ada", {{"a.py", false, gcd}}},
         {"bo", "", {{"notes.py", false, ""}, {"b.py", false, "# <i>\r\n\r\n" + gcd}}, true}},
        {}};
    report.pairs = course::find_similar(report.documents, {}, {});
    return report;
}

}  // namespace

TEST(SimilarityReport, NamesFilesAndLinesInJson) {
    EXPECT_EQ(json::serialize(course::json_of(small_report())),
              R"([{"first":"ada","second":"bo","second_is_earlier":true,"score":1E0,"first_share":1E0,)"
              R"("second_share":1E0,"matched_tokens":26,"matches":[{"first":{"file":"a.py","first_line":1,)"
              R"("last_line":4},"second":{"file":"b.py","first_line":3,"last_line":6},"tokens":26}]}])");
}

TEST(SimilarityReport, IsATableThatCountsWhatItLeavesOut) {
    course::SimilarityReport report = small_report();
    report.pairs.resize(3, report.pairs.at(0));
    EXPECT_EQ(course::render_similar_pairs(report, 1, Style()),
              "score  first    matched  second        matched\n"
              " 1.00  ada Ada     100%  bo (earlier)     100%\n"
              "and 2 more pairs\n");
    report.pairs.clear();
    EXPECT_EQ(course::render_similar_pairs(report, 1, Style()), "No pair stands out among 2 works.\n");
}

TEST(SimilarityReport, KeepsAnyNameWithinTheTerminal) {
    course::SimilarityReport report = small_report();
    report.documents[0].id = "\033[2J\n\xFF" + repeated("x", 200);
    report.documents[1].id = repeated("学", 200);
    const std::string text = course::render_similar_pairs(report, 9, Style());
    EXPECT_THAT(text, AllOf(Not(HasSubstr("\033")), HasSubstr("学... (earlier)")));
    for (const std::string_view line : split_lines(text)) EXPECT_LE(display_width(line), 80);
}

TEST(SimilarityPage, NumbersItsAnchorsAndEscapesWhatUsersWrote) {
    course::SimilarityReport report = small_report();
    report.title = report.documents[0].name = report.documents[0].id = report.documents[0].files[0].name =
        "\"><i></main>";
    EXPECT_THAT(course::render_similarity_page("<i>", {{}, report}),
                AllOf(HasSubstr("id=\"pair-2-1\""), HasSubstr("No pair stands out"), HasSubstr("not proof"),
                      HasSubstr("# &lt;i&gt;"), Not(HasSubstr("<i>"))));
}

TEST(SimilarityPage, StaysBoundedForManyLongPairs) {
    course::SimilarityReport report = small_report();
    for (course::Document& document : report.documents)
        document.files.back().content += repeated("# " + repeated("<", 70) + "\n", 500);
    report.pairs.resize(40, report.pairs.at(0));
    EXPECT_LT(course::render_similarity_page("", {report}).size(), 9 << 20);
}

TEST(MarkedSource, DimsWithinAMatchAndNumbersItOnce) {
    EXPECT_EQ(course::marked_source({{"a.c", false, "ab\n cde"}}, {{0, 1, 7, 1, 2}}, {{0, 5, 6, 2, 2}}, 1000),
              R"(<h4>a.c</h4><div data-line="1"><code>a<mark class="m0" data-match="1">b</mark></code></div>)"
              "\n"
              R"(<div data-line="2"><code> <mark class="m0">c</mark><span class="dimmed">d</span>)"
              R"(<mark class="m0">e</mark></code></div>)"
              "\n");
}

TEST(MarkedSource, FoldsALongFileAroundItsMatches) {
    const Files files = {{"a.c", false, repeated("a\n", 1000) + "match\n"}};
    EXPECT_THAT(course::marked_source(files, {{0, 2000, 2005, 1001, 1001}}, {}, 1000),
                AllOf(HasSubstr("998 lines without a match"), HasSubstr(">match</mark>")));
}

}  // namespace grader::testing
