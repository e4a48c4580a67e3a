// This file writes results.json. Programs rely on it, so fields may be added but never changed.
// docs/commands/grade.md describes the fields.
#include "course/reports/class_reports.hpp"
#include "course/reports/failure_patterns.hpp"
#include "judge/reports/report_json.hpp"

namespace grader::course {
namespace {

json::value json_timestamp(const std::optional<Timestamp>& instant) {
    return instant ? json::value(iso_timestamp(*instant)) : json::value();
}

json::value json_of_failing_input(const std::optional<problem::TestResult>& found) {
    if (!found) return nullptr;
    return {{"verdict", to_string(found->verdict)},
            {"message", json_text(found->message)},
            {"input", json_text(found->excerpts.at(0).text + "\n")},
            {"expected", json_text(found->excerpts.at(1).text)},
            {"output", json_text(found->excerpts.at(2).text)}};
}

json::object json_of_task_result(const Task& task, const TaskResult& result) {
    json::object fields =
        result.judgement ? judge::json_of(*result.judgement) : judge::json_of(problem::Judgement());
    if (!result.judgement) fields["verdict"] = nullptr;
    fields["id"] = json_text(task.id);
    fields["status"] = to_string(result.status);
    fields["reason"] = json_text(result.reason);
    fields["points"] = json_score(result.points);
    fields["test_points"] = json_score(result.test_points);
    fields["overridden"] = result.is_overridden;
    fields["files"] = json_texts(result.files);
    fields["loses_by_prompts"] = result.loses_by_prompts;
    fields["failing_input"] = json_of_failing_input(result.failing_input);
    return fields;
}

json::object json_of_student(const ClassReport& report, std::size_t index) {
    const Student& student = report.group.students[index];
    const StudentResult& result = report.graded.results[index];
    json::object fields{
        {"id", json_text(student.id)},
        {"name", json_text(student.name)},
        {"total", json_score(result.total)},
        {"overridden", result.is_overridden},
        {"group", student.hands_in_with ? json_text(student.hand_in.claim.name) : json::value()},
        {"submitted", json_timestamp(result.time.earliest ? std::nullopt : result.time.at)},
        {"late_days", result.lateness.days ? json::value(*result.lateness.days) : json::value()},
        {"late_percent",
         result.lateness.percent ? json::value(result.lateness.percent->to_double()) : json::value()},
        {"note", note_on_student(report, index)},
        {"feedback", "feedback/" + student.file_name + ".html"}};
    json::array& marks = fields["marks"].emplace_array();
    for (const Mark& mark : student.marks)
        marks.push_back({{"item", json_text(mark.item)},
                         {"points", json_score(mark.points)},
                         {"comment", json_text(mark.comment)}});
    json::array& rubric = fields["rubric"].emplace_array();
    for (std::size_t item = 0; item < result.rubric.size(); ++item)
        rubric.push_back({{"id", json_text(report.group.assignment.rubric[item].id)},
                          {"points", json_score(result.rubric[item])}});
    json::array& tasks = fields["problems"].emplace_array();
    for (std::size_t task = 0; task < result.tasks.size(); ++task)
        tasks.emplace_back(json_of_task_result(report.group.assignment.tasks[task], result.tasks[task]));
    return fields;
}

json::object json_of_task(const ClassReport& report, std::size_t index) {
    const Task& task = report.group.assignment.tasks[index];
    json::array groups;
    for (const FailureGroup& group : failure_groups(report.graded.results, index)) {
        Words students;
        Words tests;
        for (const std::size_t student : group.students)
            students.push_back(report.group.students[student].id);
        for (const std::size_t test : group.tests) tests.push_back(task.problem.tests[test].name);
        groups.push_back({{"students", json_texts(students)},
                          {"tests", json_texts(tests)},
                          {"cause", json_text(group.cause)}});
    }
    return {{"id", json_text(task.id)},
            {"points", json_score(task.worth())},
            {"time_limit", to_seconds(task.problem.limits.time)},
            {"memory_limit_bytes", task.problem.limits.memory},
            {"failure_groups", groups},
            {"similar_pairs", json_of(report.graded.similarity[index])}};
}

}  // namespace

std::string results_json(const ClassReport& report, const std::vector<Diagnostic>& diagnostics) {
    const Assignment& assignment = report.group.assignment;
    json::array tasks;
    for (std::size_t index = 0; index < assignment.tasks.size(); ++index)
        tasks.emplace_back(json_of_task(report, index));
    json::array rubric;
    for (const RubricItem& item : assignment.rubric)
        rubric.push_back({{"id", json_text(item.id)}, {"points", json_score(item.points)}});
    return json_document({{"sandbox", json_of(report.sandbox)},
                          {"name", json_text(assignment.name)},
                          {"points", json_score(assignment.worth())},
                          {"deadline", json_timestamp(assignment.deadline)},
                          {"layout", layout_names()[static_cast<std::size_t>(report.group.layout)]},
                          {"diagnostics", json_of(diagnostics, {})},
                          {"rubric", rubric},
                          {"problems", tasks}},
                         "students", report.graded.results.size(),
                         [&](std::size_t index) { return json::value(json_of_student(report, index)); });
}

}  // namespace grader::course
