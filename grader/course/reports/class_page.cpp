#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/template.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "course/assets.hpp"
#include "course/reports/class_reports.hpp"
#include "course/reports/failure_patterns.hpp"
#include "judge/reports/page.hpp"

namespace grader::course {
namespace {

constexpr std::size_t max_hard_tests = 8;
constexpr std::size_t max_named_tests = 6;
constexpr std::size_t max_linked_pairs = 8;

template <class Item>
std::span<const Item> at_most(const std::vector<Item>& items, std::size_t count) {
    return std::span(items).first(std::min(items.size(), count));
}

/// Returns the values for a link to a student's feedback.
json::object student_values(const Student& student) {
    return {{"student", printable_line(student.name.empty() ? student.id : student.name)},
            {"feedback", percent_encoded(student.file_name)}};
}

std::string points_in_cell(const std::optional<Rational>& points) {
    return points ? points->to_string() : "";
}

json::array grade_rows(const ClassReport& report) {
    json::array rows;
    for (std::size_t index = 0; index < report.graded.results.size(); ++index) {
        const StudentResult& result = report.graded.results[index];
        json::array numbers;
        const auto add_number = [&](const std::string& text) {
            numbers.push_back(json::object{{"points", text}});
        };
        for (const TaskResult& task : result.tasks) add_number(points_in_cell(task.points));
        for (const std::optional<Rational>& points : result.rubric) add_number(points_in_cell(points));
        add_number(points_in_cell(result.total));
        add_number(result.lateness.days > 0 ? std::to_string(result.lateness.days.value_or(0)) : "");
        json::object row = student_values(report.group.students[index]);
        row["student_id"] = printable_line(report.group.students[index].id);
        row["numbers"] = std::move(numbers);
        row["note"] = note_on_student(report, index);
        rows.push_back(std::move(row));
    }
    return rows;
}

/// Renders one student's row of the grid of tests. The rows are rendered one by one, because the values of
/// all the cells of a large class would take far more memory than their markup.
std::string grid_row(const Student& student, const TaskResult& result, std::size_t test_count) {
    json::object row = student_values(student);
    row["points"] = points_in_cell(result.points);
    json::array cells;
    if (result.judgement) {
        for (const problem::TestResult& test : result.judgement->tests) {
            const std::string_view code = to_string(test.verdict);
            cells.push_back(
                {{"verdict", code},
                 {"title", fmt::format("{}, {}{}", problem::in_words(test.verdict), format_time(test.cpu),
                                       test.message.empty() ? "" : ": " + printable_line(test.message))},
                 {"mark", test.verdict == problem::Verdict::AC ? "✓" : code.substr(0, 1)}});
        }
        if (const std::optional<problem::Fault>& fault = result.judgement->fault)
            row["fault"] =
                printable_line(fmt::format("{}, line {}: {}", fault->file, fault->line, fault->kind));
    }
    row["cells"] = std::move(cells);
    row["test_count"] = test_count;
    row["reason"] =
        result.reason.empty() ? "does not compile" : printable_line(first_lines(result.reason, 1));
    return render_template(classroom_asset("grid_row.mustache"), row);
}

json::array histogram_of(const Spread& spread, const std::optional<Rational>& worth) {
    constexpr int bins = 10;
    if (spread.totals.empty()) return {};
    const Rational top = std::max({worth.value_or(0), spread.totals.back(), Rational(1) / 100});
    std::vector<std::size_t> counts(bins);
    std::size_t bin = 0;
    for (const Rational& total : spread.totals) {
        while (bin + 1 < bins && total * bins >= top * static_cast<int>(bin + 1)) ++bin;
        ++counts[bin];
    }
    json::array bars;
    for (int index = 0; index < bins; ++index) {
        const std::size_t count = counts[static_cast<std::size_t>(index)];
        bars.push_back({{"from", (top * index / bins).rounded(1).to_string()},
                        {"to", (top * (index + 1) / bins).rounded(1).to_string()},
                        {"count", count},
                        {"height", 100 * count / std::ranges::max(counts)}});
    }
    return bars;
}

json::array open_cases(const ClassReport& report) {
    json::array cases;
    for (const bool awaits_the_grader : {true, false}) {
        for (std::size_t index = 0; index < report.graded.results.size(); ++index) {
            const StudentResult& result = report.graded.results[index];
            if (result.total || result.awaits_the_grader() != awaits_the_grader) continue;
            cases.push_back({{"tone", awaits_the_grader ? "error" : "warning"},
                             {"label", awaits_the_grader ? "not graded" : "no score"},
                             {"link", student_values(report.group.students[index])},
                             {"note", note_on_student(report, index)}});
        }
    }
    return cases;
}

json::array group_values(const ClassReport& report, std::size_t task) {
    const problem::Problem& problem = report.group.assignment.tasks[task].problem;
    json::array groups;
    for (const FailureGroup& group : failure_groups(report.graded.results, task)) {
        Words tests;
        json::array links;
        for (const std::size_t test : at_most(group.tests, max_named_tests))
            tests.push_back(problem.tests[test].name);
        if (group.tests.size() > tests.size())
            tests.push_back(fmt::format("and {} more", group.tests.size() - tests.size()));
        for (const std::size_t student : group.students) {
            json::object link = student_values(report.group.students[student]);
            link["follows_another"] = !links.empty();
            links.push_back(std::move(link));
        }
        groups.push_back(
            {{"size", group.students.size()},
             {"cause", printable_line(group.cause)},
             {"failed", group.tests.size() == problem.tests.size() ? "every test" : join(tests, ", ")},
             {"links", links}});
    }
    return groups;
}

json::value problem_section_values(const ClassReport& report, std::size_t index) {
    const Task& task = report.group.assignment.tasks[index];
    json::array hardest;
    const std::vector<TestDifficulty> tests = hardest_tests(report.graded.results, index);
    for (const TestDifficulty& test : at_most(tests, max_hard_tests)) {
        hardest.push_back({{"test", task.problem.tests[test.test].name},
                           {"failed", test.failed},
                           {"tried", test.tried},
                           {"share", 100 * test.failed / test.tried},
                           {"verdict", to_string(test.commonest_failure)},
                           {"words", problem::in_words(test.commonest_failure)}});
    }
    json::array pairs;
    const SimilarityReport& similar = report.graded.similarity[index];
    const auto name_of = [&](std::size_t document) {
        const Document& own = similar.documents[document];
        return printable_line(own.is_earlier || own.name.empty() ? own.id : own.name);
    };
    for (const SimilarPair& pair : at_most(similar.pairs, max_linked_pairs)) {
        pairs.push_back({{"anchor", fmt::format("pair-{}-{}", index + 1, pairs.size() + 1)},
                         {"first", name_of(pair.first)},
                         {"second", name_of(pair.second)},
                         {"score", fmt::format("{:.2f}", pair.score)}});
    }
    json::array test_names;
    for (const problem::TestCase& test : task.problem.tests)
        test_names.emplace_back(printable_line(test.name));
    std::string grid;
    for (std::size_t student = 0; student < report.graded.results.size(); ++student)
        grid += grid_row(report.group.students[student], report.graded.results[student].tasks[index],
                         test_names.size());
    return {{"number", index + 1},
            {"id", task.id},
            {"facts", fmt::format("{}{}, {}, {}",
                                  task.worth() ? checked_value(task.worth()).to_string() + " points, " : "",
                                  count_of(task.problem.tests.size(), "test"),
                                  format_time_limit(task.problem.limits.time),
                                  format_size(task.problem.limits.memory))},
            {"hardest", hardest},
            {"groups", group_values(report, index)},
            {"pairs", pairs},
            {"has_pairs", !pairs.empty()},
            {"more_pairs", similar.pairs.size() > pairs.size() ? std::to_string(similar.pairs.size()) : ""},
            {"test_names", test_names},
            {"grid", grid}};
}

}  // namespace

std::string class_page(const ClassReport& report, const std::vector<Diagnostic>& diagnostics) {
    const Assignment& assignment = report.group.assignment;
    json::array problems;
    for (std::size_t task = 0; task < assignment.tasks.size(); ++task)
        problems.push_back(problem_section_values(report, task));
    json::array rubric;
    for (const RubricItem& item : assignment.rubric) rubric.emplace_back(printable_line(item.id));
    json::array warnings;
    for (const Diagnostic& diagnostic : diagnostics)
        warnings.emplace_back(printable_line(to_string(diagnostic)));
    const Spread spread = spread_of(report.graded);
    const json::array cases = open_cases(report);
    const std::string body = render_template(
        classroom_asset("class.mustache"),
        {{"name", assignment.name},
         {"deadline",
          assignment.deadline ? format_timestamp(*assignment.deadline, assignment.time_zone) : ""},
         {"students", report.group.students.size()},
         {"graded", spread.totals.size()},
         {"mean", spread.mean},
         {"median", spread.median},
         {"worth", assignment.worth() ? checked_value(assignment.worth()).to_string() : ""},
         {"needs_a_look", !cases.empty() || !warnings.empty()},
         {"cases", cases},
         {"warnings", warnings},
         {"bars", histogram_of(spread, assignment.worth())},
         {"grades", grade_rows(report)},
         {"problems", problems},
         {"rubric", rubric},
         {"version", GRADER_VERSION},
         {"sandbox", report.sandbox.isolation + ", " + report.sandbox.limits}});
    return judge::render_page({assignment.name + " · grades",
                               {body},
                               {classroom_asset("class.css")},
                               {classroom_asset("class.js")}});
}

}  // namespace grader::course
