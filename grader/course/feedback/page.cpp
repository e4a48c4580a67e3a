#include <algorithm>

#include "base/display.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "course/assets.hpp"
#include "course/feedback/feedback.hpp"
#include "judge/reports/page.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {
namespace {

json::value failure_values(const ShownTest& test, bool is_open) {
    json::array excerpts;
    for (const problem::Excerpt& excerpt : test.excerpts)
        excerpts.push_back({{"title", excerpt.title}, {"markup", judge::marked_excerpt(excerpt)}});
    const std::size_t end = std::min(test.message.find('\n'), test.message.size());
    return {{"label", test.label},
            {"verdict", to_string(test.verdict)},
            {"words", problem::in_words(test.verdict)},
            {"is_open", is_open},
            {"summary", printable(test.message.substr(0, end))},
            {"rest", printable(test.message.substr(std::min(end + 1, test.message.size())))},
            {"excerpts", excerpts}};
}

const char* tone_of_points(const std::optional<Rational>& points, const std::optional<Rational>& worth) {
    return !points ? "note" : !worth || *points >= *worth ? "good" : *points > 0 ? "warning" : "error";
}

json::value task_values(const ShownTask& task) {
    json::array failures;
    if (task.failing_input) failures.push_back(failure_values(*task.failing_input, true));
    json::array tests;
    for (const ShownTest& test : task.tests) {
        tests.push_back({{"verdict", to_string(test.verdict)},
                         {"mark", test.verdict == problem::Verdict::AC ? "✓" : "✗"},
                         {"label", test.label},
                         {"words", problem::in_words(test.verdict)},
                         {"measurements", test.measurements}});
        if (!test.message.empty()) failures.push_back(failure_values(test, failures.empty()));
    }
    json::array hints;
    Words errors;
    for (const std::string_view line : split_lines(task.compile_errors)) {
        constexpr std::string_view lead = "hint: ";
        if (line.starts_with(lead)) {
            hints.emplace_back(printable(line.substr(lead.size())));
        } else {
            errors.push_back(printable(line));
        }
    }
    json::value fault;
    if (task.fault) {
        const problem::Fault& found = task.fault->fault;
        fault = {{"file", found.file},
                 {"line", found.line},
                 {"kind", found.kind},
                 {"source", printable(found.source_line)},
                 {"details", printable(found.details)},
                 {"test", task.fault->test_label}};
    }
    return {{"id", task.id},
            {"points", points_in_words(task.points, task.worth)},
            {"tone", tone_of_points(task.points, task.worth)},
            {"outcome", printable_line(task.outcome)},
            {"files", printable_line(join(task.files, ", "))},
            {"remarks", printable_line(join(task.remarks, "; "))},
            {"task_comment", task.comment},
            {"groups", join(task.groups, "; ")},
            {"hints", hints},
            {"errors", join(errors, "\n")},
            {"fault", fault},
            {"failures", failures},
            {"has_tests", !tests.empty()},
            {"tests", tests}};
}

}  // namespace

std::string feedback_page(const StudentView& view) {
    json::array tasks;
    for (const ShownTask& task : view.tasks) tasks.push_back(task_values(task));
    const std::string name = printable_line(view.name.empty() ? view.id : view.name);
    const std::string body = render_template(
        classroom_asset("feedback.mustache"),
        {{"assignment", view.assignment},
         {"name", name},
         {"student_id", view.name == view.id || view.name.empty() ? "" : printable_line(view.id)},
         {"total", view.total ? view.total->to_string() : ""},
         {"worth", view.worth ? view.worth->to_string() : ""},
         {"total_tone", tone_of_points(view.total, view.worth)},
         {"lateness", view.lateness},
         {"comment", view.comment},
         {"tasks", tasks}});
    return judge::render_page({view.assignment + " · " + name, {body}, {classroom_asset("feedback.css")}});
}

}  // namespace grader::course
