#include <algorithm>

#include "base/display.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "course/assets.hpp"
#include "course/feedback/feedback.hpp"
#include "course/feedback/wording.hpp"
#include "judge/reports/page.hpp"
#include "judge/reports/report.hpp"

namespace grader::course {
namespace {

/// A longer list of tests is folded.
constexpr std::size_t longest_open_list = 24;
constexpr std::size_t longest_label_in_columns = 24;

/// Returns the markup of a fault, which the page shows both for a problem and for a test.
std::string fault_markup(const std::optional<ShownFault>& fault) {
    if (!fault) return "";
    json::array lines;
    for (const auto& [number, text] : fault->lines)
        lines.push_back(
            {{"number", number}, {"text", printable(text)}, {"is_faulty", number == fault->faulty_line}});
    return render_template(classroom_asset("fault.mustache"), {{"place", printable_line(fault->place)},
                                                               {"kind", printable_line(fault->kind)},
                                                               {"has_lines", !lines.empty()},
                                                               {"lines", lines},
                                                               {"details", printable(fault->details)},
                                                               {"test", printable_line(fault->test_label)}});
}

json::value failure_values(const ShownTest& test, bool is_open) {
    json::array excerpts;
    for (const problem::Excerpt& excerpt : test.excerpts)
        excerpts.push_back({{"title", excerpt.title}, {"markup", judge::marked_excerpt(excerpt)}});
    const std::size_t end = std::min(test.message.find('\n'), test.message.size());
    return {{"label", test.label},
            {"verdict", to_string(test.verdict)},
            {"words", in_plain_words(test.verdict)},
            {"is_open", is_open},
            {"summary", printable(test.message.substr(0, end))},
            {"rest", printable(test.message.substr(std::min(end + 1, test.message.size())))},
            {"excerpts", excerpts},
            {"test_fault", fault_markup(test.fault)}};
}

const char* tone_of_points(const std::optional<Rational>& points, const std::optional<Rational>& worth) {
    return !points ? "note" : !worth || *points >= *worth ? "good" : *points > 0 ? "warning" : "error";
}

std::string name_in(const StudentView& view) {
    return printable_line(view.name.empty() ? view.id : view.name);
}

json::array texts_of(const Words& texts) {
    json::array values;
    for (const std::string& text : texts) values.emplace_back(printable(text));
    return values;
}

json::value task_values(const ShownTask& task) {
    json::array failures;
    if (task.failing_input) failures.push_back(failure_values(*task.failing_input, true));
    json::array tests;
    for (const ShownTest& test : task.tests) {
        tests.push_back({{"verdict", to_string(test.verdict)},
                         {"mark", test.verdict == problem::Verdict::AC ? "✓" : "✗"},
                         {"label", test.label},
                         {"words", in_plain_words(test.verdict)},
                         {"test_points", points_in_words(test)},
                         {"measurements", test.measurements}});
        if (test.is_explained_failure()) failures.push_back(failure_values(test, failures.empty()));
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
    return {{"id", task.id},
            {"points", task.points ? points_in_words(task.points, task.worth) : instead_of_points(task)},
            {"tone", tone_of_points(task.points, task.worth)},
            {"outcome", printable_line(task.outcome)},
            {"files", printable_line(join(task.files, ", "))},
            {"remarks", printable_line(join(task.remarks, "; "))},
            {"comments", texts_of(task.comments)},
            {"reasons", printable_line(join(task.reasons, " "))},
            {"has_advice", !task.advice.empty()},
            {"advice", texts_of(task.advice)},
            {"hints", hints},
            {"errors", join(errors, "\n")},
            {"fault", fault_markup(task.fault)},
            {"failures", failures},
            {"has_tests", !tests.empty()},
            {"has_long_labels", std::ranges::any_of(task.tests,
                                                    [](const ShownTest& test) {
                                                        return test.label.size() > longest_label_in_columns;
                                                    })},
            {"test_count", count_of(tests.size(), "test")},
            {"is_list_open", tests.size() <= longest_open_list},
            {"tests", tests}};
}

}  // namespace

std::string feedback_markup(const StudentView& view, bool has_heading) {
    json::array tasks;
    for (const ShownTask& task : view.tasks) tasks.push_back(task_values(task));
    json::array steps;
    for (const ShownStep& step : steps_to_total(view))
        steps.push_back({{"label", printable_line(step.label)},
                         {"amount", step.points},
                         {"remark", printable(step.comment)}});
    return render_template(
        classroom_asset("feedback.mustache"),
        {{"assignment", view.assignment},
         {"has_heading", has_heading},
         {"name", name_in(view)},
         {"student_id", view.name == view.id || view.name.empty() ? "" : printable_line(view.id)},
         {"total", view.total ? view.total->to_string() : ""},
         {"worth", view.worth ? view.worth->to_string() : ""},
         {"total_tone", tone_of_points(view.total, view.worth)},
         {"lateness", view.lateness},
         {"comment", view.comment},
         {"has_total", !view.is_for_group},
         {"has_steps", !steps.empty()},
         {"steps", steps},
         {"tasks", tasks}});
}

std::string feedback_page(const StudentView& view) {
    return judge::render_page({view.assignment + " · " + name_in(view),
                               {"<main>" + feedback_markup(view, true) + "</main>\n"},
                               {classroom_asset("feedback.css")}});
}

}  // namespace grader::course
