#include "judge/exercise/suite_run.hpp"

#include <algorithm>

#include "base/display.hpp"
#include "judge/assess.hpp"
#include "judge/exercise/test_code.hpp"
#include "judge/fault_reports.hpp"

namespace grader::judge {
namespace {

constexpr std::size_t shown_report_lines = 12;

/// A proof differs for each hand-in, so a proof that one hand-in has found out is of no use to the next.
std::string proof_of(const TaskContext& context, const std::string& id) {
    return Digest::of_parts(exercise_of(context.problem).secret, context.program.files.digest(), id).hex();
}

/// A test loads fewer classes and touches other pages after a start from a snapshot, which changes its time.
bool has_test_near_limit(const Blob& collected, Duration limit) {
    const auto is_near = [&](const TestRecord& record) {
        return record.text("outcome") == "timeout" || record.time("end") - record.time("at") > limit / 2;
    };
    return std::ranges::any_of(unpack(collected.view()), [&](const File& report) {
        return std::ranges::any_of(read_suite_report(report.content).records, is_near);
    });
}

}  // namespace

const Framework& framework_named(const std::string& name) {
    return name == "pytest" ? pytest_framework : name == "junit" ? junit_framework : native_framework;
}

const Framework& framework_of(const problem::Problem& problem) {
    return framework_named(exercise_of(problem).framework);
}

runner::Action suite_action(const TaskContext& context, const Words& tests,
                            const runner::ToolLimits& limits) {
    const problem::Exercise& exercise = exercise_of(context.problem);
    std::string request;
    for (const std::string& name : exercise.test_sources) request += request_field("test_source", name);
    for (const std::string& name : exercise.wanted) request += request_field("wanted", name);
    for (const std::string& name : exercise.solution_names) request += request_field("solution_name", name);
    for (const File& file : context.submission.files) request += request_field("own_file", file.name);
    for (const std::string& test : tests) {
        const std::string& id = exercise.tests.at(test).id;
        request += request_field("test", id) + request_field("proof", proof_of(context, id));
    }
    runner::Action action = context.program.action(limits);
    action.label += " on " + (tests.empty() ? "all tests" : tests.front());
    action.request.input = Blob(std::move(request));
    action.request.collect = suite_report_name;
    // The run of all tests decides their time limits.
    if (tests.empty()) action.snapshot.reset();
    if (action.snapshot)
        action.snapshot->needs_confirming =
            [limit = limits_of_test(context.problem, tests.front()).time](const Blob& files) {
                return has_test_near_limit(files, limit);
            };
    action.request.command.environment.push_back(context.program.toolchain->path_variable());
    if (const auto complete = framework_of(context.problem).complete)
        complete(exercise, action.request.command);
    return as_timed_run(std::move(action), limits.time, context);
}

SuiteRun::SuiteRun(const TaskContext& context, const Words& tests, const runner::ToolLimits& limits,
                   Duration start_time, const std::stop_token& stop, bool runs_alone)
    : context_(context), limits_(limits), time_limit_(limits.time) {
    limits_.time += start_time;
    runner::Action action = suite_action(context, tests, limits_);
    action.needs_quiet_machine = runs_alone;
    run_ = context.executor.run(std::move(action), stop);
    for (const File& file : unpack(run_.files.view())) report_ = read_suite_report(file.content);
    for (std::size_t index = 0; index < report_.records.size(); ++index) {
        if (!report_.records[index].is_scope) started_.emplace(report_.records[index].id, index);
    }
}

const TestRecord* SuiteRun::record_of(const std::string& test) const {
    const auto found = started_.find(exercise_of(context_.problem).tests.at(test).id);
    return found == started_.end() ? nullptr : &report_.records[found->second];
}

Duration SuiteRun::start_time() const {
    const auto first = std::ranges::find(report_.records, false, &TestRecord::is_scope);
    return first == report_.records.end() ? Duration() : first->time("at");
}

bool SuiteRun::was_too_slow(const std::string& test) const {
    return run_.result.ending == runner::Ending::cpu_limit &&
           run_.result.cpu - record_of(test)->time("at") > time_limit_;
}

std::optional<Rational> SuiteRun::proved_share(const TestRecord& record) const {
    const std::string proof = proof_of(context_, record.id);
    const std::string share = record.text("share");
    if (!record.has_ended() ||
        record.text("proof") != (share.empty() ? proof : Digest::of(proof + share).hex()))
        return std::nullopt;
    return std::clamp<Rational>(Rational::parse(share).value_or(1), 0, 1);
}

TestOutcome SuiteRun::outcome_of(const std::string& test, bool is_whole_run_timed) const {
    const problem::ExerciseTest& known = exercise_of(context_.problem).tests.at(test);
    const TestRecord* record = record_of(test);
    const bool is_too_slow = is_whole_run_timed && run_.result.cpu > limits_.time;
    TestOutcome outcome;
    const std::optional<Rational> share = record != nullptr ? proved_share(*record) : std::nullopt;
    if (record != nullptr && share && !is_too_slow) {
        outcome.result = measured();
        outcome.feedback.multiplier = share;
        if (*share < 1)
            outcome.result.message =
                "earns partial credit\n" + first_lines(record->text("message"), shown_report_lines);
    } else {
        const auto scope = std::ranges::find_if(report_.records, [&](const TestRecord& one) {
            return one.is_scope && known.id.starts_with(one.id);
        });
        const TestRecord* cause = record == nullptr && scope != report_.records.end() ? &*scope : record;
        const TestRecord unfinished{known.id};
        outcome.result = failure_of(is_too_slow ? &unfinished : cause, known);
    }
    outcome.result.name = test;
    if (record != nullptr)
        outcome.result.cpu =
            std::clamp((record->has_ended() ? record->time("end") : run_.result.cpu) - record->time("at"),
                       Duration(), run_.result.cpu);
    outcome.result.wall =
        std::min(outcome.result.wall, std::max(outcome.result.cpu, run_.result.wall - run_.result.cpu));
    return outcome;
}

problem::TestResult SuiteRun::measured() const {
    return {0, "", problem::Verdict::AC, run_.result.cpu, run_.result.wall, run_.result.memory, run_.cached};
}

problem::TestResult SuiteRun::failure_by_ending(bool has_started) const {
    problem::TestResult result = assess(context_.program, run_, limits_);
    if (result.verdict == problem::Verdict::TLE && !result.was_idle)
        result.message = "used more than the time limit of " + format_time_limit(time_limit_);
    if (result.verdict == problem::Verdict::AC) {
        result.verdict = problem::Verdict::RTE;
        result.message = is_complete() && !has_started ? "the test was not run" : "exited";
    }
    if (result.verdict == problem::Verdict::RTE && run_.result.ending == runner::Ending::exited &&
        !is_complete())
        result.message.insert(std::min(result.message.find('\n'), result.message.size()),
                              has_started ? " in the middle of the test" : " before the test began");
    return result;
}

problem::TestResult SuiteRun::reported_failure(const TestRecord& record) const {
    const std::string outcome = record.text("outcome");
    problem::TestResult result = measured();
    result.verdict = outcome == "failed" || outcome == "skipped" ? problem::Verdict::WA
                     : outcome == "memory"                       ? problem::Verdict::MLE
                     : outcome == "timeout"                      ? problem::Verdict::TLE
                                                                 : problem::Verdict::RTE;
    result.message = first_lines(trim(record.text("message")), shown_report_lines);
    if (outcome == "skipped") result.message = "the test was skipped, which counts as failing it";
    if (outcome == "passed") result.message = "the report that the test passed did not come from the test";
    for (const char* title : {"expected", "got"}) {
        if (record.fields.contains(title))
            result.excerpts.push_back({title, first_lines(record.text(title), shown_report_lines)});
    }
    result.fault = first_place_among(record.all("frame"), context_.submission.files);
    if (outcome == "timeout") result.fault.reset();
    if (result.fault) result.fault->kind = kind_of_exception(first_lines(result.message, 1));
    return result;
}

problem::TestResult SuiteRun::failure_of(const TestRecord* record, const problem::ExerciseTest& test) const {
    problem::TestResult result = record != nullptr && record->has_ended()
                                     ? reported_failure(*record)
                                     : failure_by_ending(record != nullptr);
    const bool has_started = record != nullptr && !record->is_scope;
    // Gradescope's @hide_errors asks for nothing but its own message to be shown.
    if (has_started && record->fields.contains("hides_errors")) return result;
    if (has_started) {
        if (std::string code = quote_test(test, exercise_of(context_.problem), record->all("frame"));
            !code.empty())
            result.excerpts.insert(result.excerpts.begin(), {"test", std::move(code)});
    }
    const std::string_view printed = printed_during(run_.output.view(), has_started ? record->id : "");
    if (!trim(printed).empty())
        result.excerpts.push_back({"printed", last_lines(printed, shown_report_lines)});
    return result;
}

}  // namespace grader::judge
