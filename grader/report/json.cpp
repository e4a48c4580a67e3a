#include "report/json.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "base/display.hpp"
#include "base/files.hpp"
#include "report/summary.hpp"

namespace grader {
namespace {

constexpr int schema_version = 1;

template <class Value>
json::value or_null(const std::optional<Value>& value) {
    return value ? json::value(*value) : json::value();
}

/// Boost.JSON writes 0.004 as 4E-3, which is valid but hard on a reader.
void write_json(const json::value& value, std::string& out) {
    const char* separator = "";
    if (const double* number = value.if_double()) {
        const std::string digits = fmt::format("{}", *number);
        out += digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    } else if (const json::object* object = value.if_object()) {
        out += '{';
        for (const auto& [key, member] : *object) {
            out += std::exchange(separator, ",") + json::serialize(key) + ":";
            write_json(member, out);
        }
        out += '}';
    } else if (const json::array* array = value.if_array()) {
        out += '[';
        for (const json::value& element : *array) {
            out += std::exchange(separator, ",");
            write_json(element, out);
        }
        out += ']';
    } else {
        out += json::serialize(value);
    }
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

json::value json_of_fault(const Judgement& judgement) {
    if (!judgement.fault) return nullptr;
    const Fault& fault = *judgement.fault;
    return {{"test", json_text(judgement.test_of_fault().name)},
            {"kind", fault.kind},
            {"file", json_text(fault.file)},
            {"line", fault.line},
            {"source", json_text(fault.source_line)},
            {"details", json_text(fault.details)}};
}

}  // namespace

json::value json_text(std::string_view bytes) {
    return json::string(valid_utf8(bytes));
}

json::array json_texts(const std::vector<std::string>& texts) {
    json::array list;
    for (const std::string& text : texts) list.push_back(json_text(text));
    return list;
}

std::string quoted_value(std::string_view text) {
    return json::serialize(json_text(text));
}

json::value json_score(const std::optional<Rational>& score) {
    return score ? json::value(score->to_double()) : json::value();
}

std::string json_line(const json::value& value) {
    std::string text;
    write_json(value, text);
    return text + "\n";
}

std::string json_document(const json::object& fields) {
    json::value document = {{"schema", schema_version}};
    document.as_object().insert(fields.begin(), fields.end());
    return json_line(document);
}

std::string json_document(const json::object& fields, std::string_view list, std::size_t count,
                          const std::function<json::value(std::size_t)>& item) {
    std::string text = json_document(fields);
    text.replace(text.rfind('}'), std::string::npos, "," + json::serialize(list) + ":[");
    for (std::size_t index = 0; index < count; ++index) write_json(item(index), text += index > 0 ? "," : "");
    text += "]}\n";
    return text;
}

json::object json_of(const SandboxReport& sandbox) {
    return {{"isolation", sandbox.isolation}, {"limits", sandbox.limits}};
}

json::object json_of(const TestResult& test) {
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

json::object json_of(const Judgement& judgement) {
    json::object fields;
    fields["language"] = json_text(judgement.language);
    fields["verdict"] = to_string(judgement.verdict);
    fields["score"] = json_score(judgement.score);
    fields["message"] = json_text(judgement.message);
    fields["language_missing"] = judgement.language_missing;
    fields["fault"] = json_of_fault(judgement);
    json::array& groups = fields["groups"].emplace_array();
    for (const GroupResult& group : judgement.groups) {
        if (group.name.empty()) continue;
        groups.emplace_back(
            json::object{{"name", json_text(group.name)},
                         {"verdict", group.verdict ? json::value(to_string(*group.verdict)) : json::value()},
                         {"score", judgement.score ? json_score(group.score) : json::value()}});
    }
    json::array& tests = fields["tests"].emplace_array();
    for (const TestResult& test : judgement.tests) tests.emplace_back(json_of(test));
    return fields;
}

json::object json_of(const ProblemReport& problem) {
    json::object fields;
    fields["name"] = json_text(problem.name);
    fields["time_limit"] = problem.limits ? json::value(to_seconds(problem.limits->time)) : json::value();
    fields["memory_limit_bytes"] = problem.limits ? json::value(problem.limits->memory) : json::value();
    fields["diagnostics"] = json_of(problem.findings.all(), problem.path);
    // Only a verification has margins.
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

json::array json_of(const std::vector<Diagnostic>& diagnostics, const fs::path& package) {
    json::array list;
    for (const Diagnostic& diagnostic : diagnostics) {
        const fs::path path = diagnostic.path;
        const bool is_inside = !package.empty() && is_within(path, package);
        list.emplace_back(json::object{
            {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
            {"path", json_text((is_inside ? path.lexically_relative(package) : path).native())},
            {"line", diagnostic.line > 0 ? json::value(diagnostic.line) : json::value()},
            {"message",
             json_text(to_string({diagnostic.severity, "", 0, diagnostic.message, diagnostic.hint}))},
        });
    }
    return list;
}

}  // namespace grader
