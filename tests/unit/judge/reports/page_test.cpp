#include "judge/reports/page.hpp"

#include "base/base64.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "judge/reports/grid.hpp"
#include "judge/reports/time_plot.hpp"
#include "judge/reports/verification_page.hpp"
#include "support/test_folder.hpp"

namespace grader::testing {
namespace {

/// Returns a report of one submission, which passed the first test slowly, failed the second, and did not run
/// the third.
judge::ProblemReport three_test_report() {
    using std::chrono::milliseconds;
    judge::ProblemReport report{"sum", "sum", problem::Limits{milliseconds(1000)}, 3};
    report.tests = {{"sample/1", "sample"}, {"secret/a", "secret"}, {"secret/b", "secret"}};
    report.margins = judge::TimeMargins{false, 2, 1.5};
    problem::Judgement judgement{problem::Verdict::WA};
    judgement.tests = {{0, "sample/1", problem::Verdict::AC, milliseconds(795)},
                       {1, "secret/a", problem::Verdict::WA, milliseconds(2), {}, 0, false, 1, "off by one"}};
    report.submissions.push_back({"wrong.c", judgement, true});
    return report;
}

}  // namespace

TEST(Html, EscapesMarkupQuotesAndStrayBytes) {
    EXPECT_EQ(escape_html("<a b='c'>\"&\xFF\033 å\n"), "&lt;a b=&#39;c&#39;&gt;&quot;&amp;\\xFF\\x1B å\n");
}

TEST(Html, EncodesBase64WithPadding) {
    EXPECT_EQ(base64(""), "");
    EXPECT_EQ(data_uri("image/png", std::string("\0\xFF", 2)), "data:image/png;base64,AP8=");
}

TEST(Templates, EscapeValuesAndLeaveOutEmptySections) {
    EXPECT_EQ(render_template("{{a}} {{{a}}} {{#list}}[{{.}}]{{/list}}{{#none}}x{{/none}}",
                              {{"a", "<{{list}}>"}, {"list", {1, 2}}, {"none", ""}}),
              "&lt;{{list}}&gt; <{{list}}> [1][2]");
}

TEST(Pages, AllowOnlyTheirOwnScripts) {
    EXPECT_THAT(judge::render_page({"t", {}}), HasSubstr("default-src 'none'; script-src 'none';"));
    // The hash is the start of the SHA-512 of "abc", which the SHA standard gives as an example.
    EXPECT_THAT(judge::render_page({"t", {}, {}, {"abc"}}),
                AllOf(HasSubstr("script-src 'sha512-3a81oZNherrMQXNJ"), HasSubstr("<script>abc</script>")));
}

TEST(Pages, CarryKatexAndItsFontsOnlyForFormulas) {
    EXPECT_FALSE(contains(judge::render_page({"t", {}}), "KaTeX"));
    const std::string page = judge::render_page({"t", {.has_formulas = true}});
    EXPECT_TRUE(contains(page, "url(data:font/woff2;base64,"));
    EXPECT_FALSE(contains(page, "url(fonts/"));
}

TEST(Grid, HasACellForEveryTestUnderItsGroup) {
    EXPECT_THAT(judge::render_grid(three_test_report()),
                AllOf(HasSubstr(R"(colspan="1" title="sample")"), HasSubstr(R"(colspan="2" title="secret")"),
                      HasSubstr(R"(<td class="AC slow" title="accepted, 0.795 s)"),
                      HasSubstr("off by one\">W</td><td class=\"unrun\" title=\"not run\">")));
}

TEST(TimePlot, DrawsBarsAndMarksToOneScale) {
    // The axis ends at 1.59 s, a little past the upper margin.
    EXPECT_THAT(judge::render_time_plot(three_test_report()),
                AllOf(HasSubstr(R"(width="50.00%")"), HasSubstr(R"(<line class="limit" x1="62.89%")"),
                      HasSubstr(R"(<line class="margin" x1="31.45%")"),
                      HasSubstr(R"(<line class="margin" x1="94.34%")")));
    EXPECT_EQ(judge::render_time_plot({"unread"}), "");
}

TEST(VerificationPage, ShowsNotesWithoutFailing) {
    judge::ProblemReport report = three_test_report();
    report.submissions.push_back(report.submissions.front());
    report.submissions.back().judgement.verdict = problem::Verdict::AC;
    report.unreached_bounds.push_back({"<n>", true, "5", ""});
    EXPECT_THAT(judge::render_verification_page({report}, {}),
                AllOf(HasSubstr("Bounds that no test reaches<ul><li>no test reaches the upper"),
                      HasSubstr("&lt;n&gt;"), HasSubstr(">OK<")));
}

}  // namespace grader::testing
