#include <algorithm>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "course/feedback/feedback.hpp"
#include "course/gradescope/gradescope.hpp"

namespace grader::course {
namespace {

json::value gradescope_entry(const std::string& name, const Rational& score, const Rational& most,
                             bool is_passed, const std::string& output) {
    return {{"name", printable_line(name)},
            {"score", score.to_double()},
            {"max_score", most.to_double()},
            {"status", is_passed ? "passed" : "failed"},
            {"output", output},
            {"visibility", "visible"}};
}

void add_entries(const ShownTask& task, json::array& entries) {
    const Rational points = task.points.value_or(0);
    const Rational worth = task.worth.value_or(points);
    if (!task.is_sum_of_tests) {
        entries.push_back(gradescope_entry(task.id, points, worth, task.points && points >= worth,
                                           text_of_task(task, true)));
        return;
    }
    const Rational share = worth / std::ranges::count_if(task.tests, &ShownTest::earns_points);
    for (const ShownTest& test : task.tests) {
        const Rational most = test.earns_points ? share : 0;
        const bool is_passed = test.verdict == problem::Verdict::AC;
        entries.push_back(gradescope_entry(
            task.id + ": " + test.label, is_passed ? most : 0, most, is_passed,
            test.message.empty() ? std::string(problem::in_words(test.verdict)) : text_of_test(test)));
    }
}

}  // namespace

std::string gradescope_results(const StudentView& view) {
    json::array entries;
    std::string output;
    for (const ShownTask& task : view.tasks) {
        add_entries(task, entries);
        output += text_of_task(task, false) + "\n";
    }
    for (const std::string& line : {view.lateness, view.comment})
        output += line.empty() ? "" : printable(line) + "\n";
    // Gradescope needs a score, so a problem whose score is undecided counts as 0. The student can get a
    // score for it by handing in again.
    return json_line({{"score", view.total.value_or(view.total_so_far).to_double()},
                      {"output", output},
                      {"output_format", "text"},
                      {"test_name_format", "text"},
                      {"test_output_format", "text"},
                      {"stdout_visibility", "hidden"},
                      {"tests", entries}});
}

}  // namespace grader::course
