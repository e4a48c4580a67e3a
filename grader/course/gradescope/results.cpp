#include <algorithm>

#include "base/display.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "course/feedback/feedback.hpp"
#include "course/feedback/wording.hpp"
#include "course/gradescope/gradescope.hpp"

namespace grader::course {
namespace {

json::object gradescope_entry(const std::string& name, const std::optional<Score>& score, bool is_passed,
                              const std::string& output) {
    json::object entry{{"name", printable_line(name)},
                       {"status", is_passed ? "passed" : "failed"},
                       {"output", output},
                       {"visibility", "visible"}};
    if (score) {
        entry["score"] = score->points.to_double();
        entry["max_score"] = score->worth.to_double();
    }
    return entry;
}

json::object entry_of_test(const ShownTask& task, const ShownTest& test) {
    return gradescope_entry(
        task.id + ": " + test.label, test.score, test.verdict == problem::Verdict::AC,
        test.is_explained_failure() ? text_of_test(test) : std::string(in_plain_words(test.verdict)));
}

void add_entries(const ShownTask& task, json::array& entries) {
    if (!task.is_sum_of_tests && task.withheld.empty()) {
        const Rational points = task.points.value_or(0);
        const Rational worth = task.worth.value_or(points);
        entries.push_back(gradescope_entry(task.id, Score{points, worth}, task.points && points >= worth,
                                           text_of_task(task, true)));
        return;
    }
    for (const ShownTest& test : task.tests) entries.push_back(entry_of_test(task, test));
    for (const auto& [test, level] : task.withheld) {
        json::object entry = entry_of_test(task, test);
        entry["visibility"] = level == problem::Show::nothing ? "hidden" : name_of(level);
        entries.push_back(std::move(entry));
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
