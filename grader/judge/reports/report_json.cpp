#include "judge/reports/report_json.hpp"

#include "judge/reports/summary.hpp"

namespace grader::judge {
namespace {

template <class Value>
json::value or_null(const std::optional<Value>& value) {
    return value ? json::value(*value) : json::value();
}

json::object json_of_submission(const SubmissionReport& submission) {
    json::object fields{
        {"name", json_text(submission.name)},
        {"as_expected", or_null(submission.as_expected)},
        {"unexpected", json_text(submission.surprise)},
        {"only_failed_test",
         submission.only_failed_test.empty() ? json::value() : json_text(submission.only_failed_test)}};
    for (auto& field : json_of(submission.judgement)) fields[field.key()] = std::move(field.value());
    return fields;
}

json::value json_of_fault(const problem::Judgement& judgement) {
    if (!judgement.fault) return nullptr;
    const problem::Fault& fault = *judgement.fault;
    return {{"test", json_text(judgement.test_of_fault().name)},
            {"kind", fault.kind},
            {"file", json_text(fault.file)},
            {"line", fault.line},
            {"source", json_text(fault.source_line)},
            {"details", json_text(fault.details)}};
}

}  // namespace

json::object json_of(const SandboxReport& sandbox) {
    return {{"isolation", sandbox.isolation}, {"limits", sandbox.limits}};
}

json::object json_of(const problem::TestResult& test) {
    json::object fields(10);
    fields["name"] = json_text(test.name);
    fields["verdict"] = to_string(test.verdict);
    fields["cpu_seconds"] = to_seconds(test.cpu);
    fields["wall_seconds"] = to_seconds(test.wall);
    fields["memory_bytes"] = test.memory;
    fields["cached"] = test.cached;
    fields["message"] = json_text(test.message);
    fields["measurements"] = test.measurements;
    fields["score"] = json_score(test.score);
    if (!test.transcript.empty()) fields["transcript"] = json_text(test.transcript);
    return fields;
}

json::object json_of(const problem::Judgement& judgement) {
    json::object fields;
    fields["language"] = json_text(judgement.language);
    fields["verdict"] = to_string(judgement.verdict);
    fields["score"] = json_score(judgement.score);
    fields["message"] = json_text(judgement.message);
    fields["language_missing"] = judgement.language_missing;
    fields["fault"] = json_of_fault(judgement);
    json::array& groups = fields["groups"].emplace_array();
    for (const problem::GroupResult& group : judgement.groups) {
        if (group.name.empty()) continue;
        groups.emplace_back(
            json::object{{"name", json_text(group.name)},
                         {"verdict", group.verdict ? json::value(to_string(*group.verdict)) : json::value()},
                         {"score", judgement.score ? json_score(group.score) : json::value()}});
    }
    json::array& tests = fields["tests"].emplace_array();
    for (const problem::TestResult& test : judgement.tests) tests.emplace_back(json_of(test));
    return fields;
}

json::object json_of(const ProblemReport& problem) {
    json::object fields;
    fields["name"] = json_text(problem.name);
    fields["time_limit"] = problem.limits ? json::value(to_seconds(problem.limits->time)) : json::value();
    fields["memory_limit_bytes"] = problem.limits ? json::value(problem.limits->memory) : json::value();
    fields["diagnostics"] = json_of(problem.findings.all(), problem.path);
    // Only a report from `verify` has margins, and only such a report says whether some solution was accepted
    // ("proved").
    if (problem.margins) fields["proved"] = is_proved(problem);
    json::array& bounds = fields["unreached_bounds"].emplace_array();
    for (const auto& [name, is_upper, value, arguments] : problem.unreached_bounds) {
        bounds.emplace_back(json::object{{"name", json_text(name)},
                                         {"side", is_upper ? "upper" : "lower"},
                                         {"value", value.empty() ? json::value() : json_text(value)},
                                         {"validator_arguments", json_text(arguments)}});
    }
    json::array& submissions = fields["submissions"].emplace_array();
    for (const SubmissionReport& submission : problem.submissions)
        submissions.emplace_back(json_of_submission(submission));
    return fields;
}

}  // namespace grader::judge
