#include "browser.hpp"
#include "e2e/course/grade_fixture.hpp"

namespace grader::testing {

using ClassInBrowser = GradeTest;

TEST_F(ClassInBrowser, TheInstructorSortsSearchesAndReadsCells) {
    files.write("in/ann.py", python_sum);
    files.write("in/bob.py", "print(-1)");
    files.write("in/cy.py", "print(0 - 1)");
    files.write("in/<b id=slip>di #1.pdf", "");
    files.write("in/ed.py", "print('<img id=slip src=x>')");
    ASSERT_THAT(grade(), ExitsWith(0));
    const Visit seen = visit(files.path("out/index.html"), R"(
        const names = (table) => all(`${table} tbody tr:not([hidden]) th`).map((cell) => cell.textContent.slice(-3)).join();
        const click = (table, label) => all(`${table} button`).find((button) => button.textContent === label).click();
        const steps = [];
        for (const label of ["Points", "Points", "secret/negative"]) { click(".marks", label); steps.push(names(".marks")); }
        all(".marks td.WA")[0].click();
        page.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
        const search = all("#grades input")[0];
        search.value = "BO";
        search.dispatchEvent(new Event("input"));
        return [...steps, all(".chosen")[0].textContent.replace(/, .*? s/, ""), names("#grades"), all(".groups a").map((link) => link.textContent).join(),
                all(".hardest th").at(-1).textContent, all(".histogram b").map((bar) => bar.textContent).join(""),
                decodeURIComponent(all("#open a")[0].pathname).split("/").pop(), all("#slip").length,
                page.documentElement.scrollWidth <= page.documentElement.clientWidth].map(String);)");
    Words found;
    for (const json::value& step : seen.result.as_array()) found.push_back(text_of(step));
    EXPECT_THAT(
        found, ElementsAre("ed,bob,cy,ann, #1", "ann,bob,cy,ed, #1", "ed,ann,bob,cy, #1",
                           R"(ed on secret/negative: wrong answer: line 1: expected "-1", got "<img")", "bob",
                           "bob,cy", "secret/negative", "1002000001", "_b id=slip_di #1.html", "0", "true"));
    EXPECT_TRUE(fs::exists(files.path("out/feedback/_b id=slip_di #1.html")));
    EXPECT_THAT(seen.console, IsEmpty());
}

TEST_F(ClassInBrowser, AStudentSeesTheDifferenceMarkedOnAPhone) {
    files.write("in/ann.py", "print('<img/id=slip>', 'x' * 300)");
    ASSERT_THAT(grade(), ExitsWith(0));
    const Visit seen = visit(files.path("out/feedback/ann.html"), R"(
        return [all("details[open] mark").map((mark) => mark.textContent), all(".tests li").length, all("#slip").length,
                page.documentElement.scrollWidth <= page.documentElement.clientWidth];)");
    EXPECT_EQ(text_of(seen.result), R"([["3","<img/id=slip>"],4,0,true])");
    EXPECT_THAT(seen.console, IsEmpty());
}

}  // namespace grader::testing
