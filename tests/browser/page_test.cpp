#include "judge/reports/page.hpp"

#include "browser.hpp"
#include "judge/reports/verification_page.hpp"

namespace grader::testing {
namespace {

/// In this report, submission N fails test 10 N and has not been run on the last test.
judge::ProblemReport report_of_size(std::size_t submissions, std::size_t tests) {
    judge::ProblemReport report{"large", "large", problem::Limits{}, tests};
    for (std::size_t test = 0; test < tests; ++test)
        report.tests.push_back({"t" + std::to_string(test), "g" + std::to_string(test / 100)});
    for (std::size_t row = 0; row < submissions; ++row) {
        problem::Judgement judgement{problem::Verdict::WA};
        for (std::size_t test = 0; test + 1 < tests; ++test)
            judgement.tests.push_back({test, report.tests[test].name,
                                       test == 10 * row ? problem::Verdict::WA : problem::Verdict::AC});
        judgement.tests[10 * row].message = "too low";
        report.submissions.push_back({"s" + std::to_string(row), judgement});
    }
    return report;
}

}  // namespace

TEST(PageInBrowser, BlocksWhatSlipsIntoItsMarkup) {
    const TestFolder files;
    files.write("beside.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)");
    const std::string page =
        judge::render_page({"",
                            {"<script>document.title += 'theirs'</script><img src=beside.svg>"},
                            {},
                            {"document.title += 'ours'"}});
    const Visit seen =
        visit(files.write("page.html", page), "return [page.title, all('img')[0].naturalWidth];");
    EXPECT_EQ(text_of(seen.result), R"(["ours",0])");
    EXPECT_THAT(seen.console, Contains(HasSubstr("Content Security Policy")));
}

TEST(PageInBrowser, HandsAPdfToTheViewer) {
    const TestFolder files;
    const Html link{"<a class=pdf href='" + data_uri("application/pdf", "%PDF-1.4") + "'>x</a>", false, true};
    const Visit seen =
        visit(files.write("page.html", judge::render_page({"", link})),
              "return all('object').map((viewer) => viewer.type + ' ' + viewer.data.slice(0, 5));");
    EXPECT_EQ(text_of(seen.result), R"(["application/pdf blob:"])");
    EXPECT_THAT(seen.console, IsEmpty());
}

TEST(PageInBrowser, LetsTheKeyboardWalkALargeGridOnAPhone) {
    const TestFolder files;
    const Visit seen =
        visit(files.write("page.html", judge::render_verification_page({report_of_size(40, 500)}, {})),
              R"js(
        const press = (key) => {
            page.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
            return all(".chosen")[0].textContent;
        };
        all(".grid [tabindex]")[0].focus();
        const last = press("End");
        all(".grid input")[0].click();
        all(".grid [tabindex]")[0].focus();
        press("ArrowDown");
        return {last, failure: press("ArrowRight"), stops: all(".grid [tabindex]").length,
                spans: all(".group:not([hidden])").map((group) => group.colSpan),
                fits: page.documentElement.scrollWidth <= 380};)js");
    EXPECT_EQ(
        text_of(seen.result),
        R"({"last":"s0 on t499\nnot run","failure":"s1 on t10\nwrong answer, 0.000 s, 0 bytes\ntoo low",)"
        R"("stops":1,"spans":[10,10,10,10],"fits":true})");
    EXPECT_THAT(seen.console, IsEmpty());
}

}  // namespace grader::testing
