#include "course/reports/class_tables.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/text.hpp"
#include "base/url.hpp"

namespace grader::course {
namespace {

std::string line_in_page(std::string_view bytes) {
    return escape_html(printable_line(bytes));
}

std::string column_heading(std::string_view label, const char* kind = "") {
    return fmt::format(R"(<th scope="col" class="{}"><button type="button" title="{}">{}</button></th>)",
                       kind, line_in_page(label), line_in_page(label));
}

std::string points_in_cell(const std::optional<Rational>& points) {
    return fmt::format(R"(<td class="number">{}</td>)", points ? points->to_string() : "");
}

std::string cells_of_tests(const TaskResult& result, std::size_t test_count) {
    if (!result.judgement || result.judgement->tests.empty()) {
        const std::string why = result.reason.empty() ? "does not compile" : first_lines(result.reason, 1);
        return fmt::format(R"(<td class="reason" colspan="{}">{}</td>)", test_count, line_in_page(why));
    }
    std::string cells;
    for (const problem::TestResult& test : result.judgement->tests) {
        const std::string_view code = to_string(test.verdict);
        cells +=
            fmt::format(R"(<td class="{}" title="{}, {}{}">{}</td>)", code, problem::in_words(test.verdict),
                        format_time(test.cpu), test.message.empty() ? "" : ": " + line_in_page(test.message),
                        test.verdict == problem::Verdict::AC ? "✓" : code.substr(0, 1));
    }
    return cells;
}

}  // namespace

std::string link_to_feedback(const Student& student) {
    return fmt::format(R"(<a href="feedback/{}.html"><bdi>{}</bdi></a>)", percent_encoded(student.file_name),
                       line_in_page(student.name.empty() ? student.id : student.name));
}

std::string table_of_grades(const ClassReport& report) {
    std::string table = "<thead><tr>" + column_heading("Student") + column_heading("Id");
    for (const Task& task : report.group.assignment.tasks) table += column_heading(task.id, "number");
    table += column_heading("Total", "number") + column_heading("Days late", "number") +
             column_heading("Note") + "</tr></thead><tbody>\n";
    for (std::size_t index = 0; index < report.graded.results.size(); ++index) {
        const Student& student = report.group.students[index];
        const StudentResult& result = report.graded.results[index];
        table += fmt::format(R"(<tr><th scope="row">{}</th><td>{}</td>)", link_to_feedback(student),
                             line_in_page(student.id));
        for (const TaskResult& task : result.tasks) table += points_in_cell(task.points);
        table += points_in_cell(result.total);
        table += fmt::format("<td class=\"number\">{}</td><td class=\"remark\">{}</td></tr>\n",
                             result.lateness.days > 0 ? std::to_string(*result.lateness.days) : "",
                             escape_html(note_on_student(report, index)));
    }
    return table + "</tbody>";
}

std::string grid_of_tests(const ClassReport& report, std::size_t task) {
    const std::vector<problem::TestCase>& tests = report.group.assignment.tasks[task].problem.tests;
    std::string table = "<thead><tr>" + column_heading("Student") + column_heading("Points", "number");
    for (const problem::TestCase& test : tests) table += column_heading(test.name, "test");
    table += "<td></td></tr></thead><tbody>\n";
    for (std::size_t index = 0; index < report.graded.results.size(); ++index) {
        const TaskResult& result = report.graded.results[index].tasks[task];
        const bool has_fault = result.judgement && result.judgement->fault;
        const problem::Fault fault = has_fault ? *result.judgement->fault : problem::Fault();
        table += fmt::format(
            "<tr><th scope=\"row\">{}</th>{}{}<td class=\"remark\">{}</td></tr>\n",
            link_to_feedback(report.group.students[index]), points_in_cell(result.points),
            cells_of_tests(result, tests.size()),
            has_fault ? line_in_page(fmt::format("{}, line {}: {}", fault.file, fault.line, fault.kind))
                      : "");
    }
    return table + "</tbody>";
}

}  // namespace grader::course
