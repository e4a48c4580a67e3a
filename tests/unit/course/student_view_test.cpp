#include <gmock/gmock.h>

#include <boost/json/parse.hpp>

#include "base/json.hpp"
#include "course/feedback/feedback.hpp"
#include "course/gradescope/gradescope.hpp"

namespace grader::testing {

using course::Release;
using problem::Show;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// This fixture has a suite of unit tests, each of which is worth 1 of the score and 10 points.
class SuiteFeedback : public ::testing::Test {
protected:
    SuiteFeedback() {
        course::Task& task = assignment.tasks.emplace_back(course::Task{"game", ""});
        task.problem.is_scored = true;
        task.problem.groups.front().aggregation = problem::Aggregation::sum;
        judgement.score = 0;
    }

    /// With a `line`, the test fails there. Its message and its excerpt hold its name.
    void add(const std::string& name, std::optional<Show> show, std::size_t line = 0,
             const std::string& file = "game.py") {
        course::Task& task = assignment.tasks.front();
        problem::TestResult result{.index = task.problem.tests.size(),
                                   .name = "game_test.py::Game::" + name,
                                   .verdict = line > 0 ? problem::Verdict::WA : problem::Verdict::AC,
                                   .score = line > 0 ? 0 : 1};
        task.problem.tests.push_back({.name = result.name, .max_score = 1, .show = show});
        task.best_score = std::ssize(task.problem.tests);
        task.points = 10 * std::ssize(task.problem.tests);
        if (line > 0) {
            result.message = name + " failed";
            result.excerpts = {{"expected", name + "_value"}};
            result.fault = {result.index, "a failed assertion", file, line, "", name + "_details"};
        }
        judgement.score = judgement.score.value_or(0) + result.score.value_or(0);
        judgement.tests.push_back(result);
    }

    course::StudentView view(Release release) const {
        course::StudentResult result{
            .tasks = {{.judgement = judgement,
                       .points = course::points_of(assignment.tasks.front(), judgement),
                       .sources = {{"game.py", false, "one\r\ntwo\r\n\t<three>\r\nfour\r\n"}}}}};
        course::add_up(result, student, assignment);
        return course::view_for(student, result, assignment, release);
    }

    std::string everything(Release release = course::no_release) const {
        const course::StudentView shown = view(release);
        return course::feedback_text(shown) + course::feedback_page(shown) + course::feedback_summary(shown);
    }

    course::Assignment assignment{"Games"};
    course::Student student{"ann", "Ann"};
    problem::Judgement judgement;
};

TEST_F(SuiteFeedback, EachOpenFailureHasItsPointsAndItsOwnMarkedLine) {
    add("test_pass", Show::everything);
    add("test_first", Show::everything, 3);
    add("test_second", Show::everything, 1);
    EXPECT_THAT(everything(), AllOf(HasSubstr("game: 10 of 30 points; passed 1 of 3 tests"),
                                    HasSubstr("  test_first: wrong result\n"),
                                    HasSubstr("    2 | two\n       >   3 |     <three>\n"),
                                    HasSubstr(">   1 | one\n"), HasSubstr("▶ 3</i>    &lt;three&gt;</span>"),
                                    HasSubstr("test_second_value"), HasSubstr("wrong result, 0 of 10 points"),
                                    HasSubstr("compare what was expected"), Not(HasSubstr("game_test.py"))));
}

TEST_F(SuiteFeedback, ATestsOwnLevelDecidesAndHiddenTestsLeakNothing) {
    assignment.tasks.front().feedback_policy.secret = Show::everything;
    add("test_open", std::nullopt);
    add("secret_verdict", Show::verdict, 1);
    add("secret_forged", Show::line, 1, "secret_file.py");
    add("secret_line", Show::line, 2);
    add("secret_next", Show::line, 4);
    add("secret_nothing", Show::nothing, 3);
    add("secret_later", Show::after_due_date, 3);
    EXPECT_THAT(
        everything(),
        AllOf(Not(HasSubstr("secret")), HasSubstr("game.py, line 2: a failed assertion, on hidden test 3"),
              Not(HasSubstr("line 1")), Not(HasSubstr("line 3")), Not(HasSubstr("line 4")),
              HasSubstr("Tests that are not listed here earned 0 of 20 points.")));
    EXPECT_THAT(everything(course::full_release),
                AllOf(HasSubstr("secret_later_value"), Not(HasSubstr("secret_nothing"))));
}

TEST_F(SuiteFeedback, GradescopeKeepsBackLaterTestsAndThePointsThatWouldGiveThemAway) {
    add("test_open", Show::everything);
    add("secret_a", Show::nothing);
    add("secret_b", Show::after_due_date, 1);
    add("secret_c", Show::after_published);
    json::value results = json::parse(course::gradescope_results(view(course::release_by_gradescope)));
    EXPECT_EQ(results.at("score"), 30.0);
    Words entries;
    for (const json::value& test : results.at("tests").as_array())
        entries.push_back(std::string(test.at("visibility").as_string()) +
                          (test.at("score") == 10.0 ? " 10" : " 0"));
    EXPECT_THAT(entries,
                ::testing::ElementsAre("visible 10", "hidden 10", "after_due_date 0", "after_published 10"));
    EXPECT_EQ(results.at("output"), "game: passed 1 of 1 test shown here\n\n");
}

TEST_F(SuiteFeedback, LaterTestsWaitForTheLastExtension) {
    const Timestamp due = parse_timestamp("2026-10-05 12:00", "UTC");
    const Timestamp next_day = days_later(due, 1, "UTC");
    EXPECT_EQ(course::release_at(next_day, assignment, {student}), course::no_release);
    assignment.deadline = due;
    EXPECT_EQ(course::release_at(next_day, assignment, {student}), course::full_release);
    const course::Student extended{.id = "bo", .name = "", .extended_deadline = days_later(due, 2, "UTC")};
    EXPECT_EQ(course::release_at(next_day, assignment, {student, extended}), course::no_release);
}

}  // namespace grader::testing
