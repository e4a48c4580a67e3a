#include "judge/exercise/unit_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "judge/exercise/suite_run.hpp"
#include "judge/exercise/test_code.hpp"

namespace grader::judge {
namespace {

using namespace std::chrono_literals;

/// Runs tests that have the same time limit, in as many runs as their loops and crashes need.
class SuiteRunner {
public:
    SuiteRunner(const TaskContext& context, std::span<const problem::TestCase> tests,
                const std::stop_token& stop)
        : context_(context), stop_(stop), limits_(limits_of_test(context.problem, tests.front().name)) {
        for (const problem::TestCase& test : tests) pending_.push_back(test.name);
    }

    std::vector<TestOutcome> run() {
        while (!pending_.empty() && !is_decided()) run_pending();
        for (TestOutcome& outcome : outcomes_) note_lacking_files(context_, outcome.result);
        return std::move(outcomes_);
    }

private:
    /// Returns whether a failure has made the other tests needless, which happens only if tests earn no
    /// points.
    bool is_decided() const {
        const auto has_failed = [](const TestOutcome& one) {
            return one.result.verdict != problem::Verdict::AC;
        };
        return !context_.problem.is_scored && !context_.policy.all_tests &&
               std::ranges::any_of(outcomes_, has_failed);
    }

    void run_pending() {
        const SuiteRun suite(context_, pending_, limits_, framework_of(context_.problem).start_time, stop_);
        const std::size_t settled_before = outcomes_.size();
        Words unfinished;
        for (const std::string& test : pending_) {
            const TestRecord* record = suite.record_of(test);
            if (record != nullptr && record->has_ended()) {
                outcomes_.push_back(timed_outcome(suite, test, *record));
            } else {
                unfinished.push_back(test);
            }
        }
        const bool has_settled_any = outcomes_.size() > settled_before;
        const auto interrupted = std::ranges::find_if(
            unfinished, [&](const std::string& test) { return suite.record_of(test) != nullptr; });
        if (interrupted != unfinished.end()) {
            if (!has_settled_any || suite.was_too_slow(*interrupted)) {
                outcomes_.push_back(suite.outcome_of(*interrupted));
                unfinished.erase(interrupted);
            }
        } else if (!has_settled_any || suite.is_complete()) {
            for (const std::string& test : unfinished) outcomes_.push_back(suite.outcome_of(test));
            unfinished.clear();
        }
        pending_ = std::move(unfinished);
    }

    /// A test that ended after its time limit is timed again in a run of its own, in which the executor rules
    /// out that other programs slowed it down. A test's own timeout is in wall time, so that run is made
    /// alone.
    TestOutcome timed_outcome(const SuiteRun& suite, const std::string& test,
                              const TestRecord& record) const {
        const bool has_timed_out = record.text("outcome") == "timeout";
        if (!has_timed_out && record.time("end") - record.time("at") <= limits_.time)
            return suite.outcome_of(test);
        const Duration start_time = std::min<Duration>(100ms * (1 + suite.start_time() / 100ms),
                                                       framework_of(context_.problem).start_time);
        return SuiteRun(context_, {test}, limits_, start_time, stop_, /*runs_alone=*/has_timed_out)
            .outcome_of(test, /*is_whole_run_timed=*/true);
    }

    const TaskContext& context_;
    const std::stop_token& stop_;
    runner::ToolLimits limits_;
    Words pending_;
    std::vector<TestOutcome> outcomes_;
};

class UnitTestTask final : public ExerciseTask {
public:
    runner::Program build_files(const Builder& builder, const Files& handed) const override {
        return framework_named(builder.exercise.framework).build(builder, handed);
    }

    /// Tests that students see differently never share a run. Otherwise a hand-in could remember a hidden
    /// test's arguments, and print them during a shown test.
    std::string run_of(const TaskContext& context, const problem::TestCase& test) const override {
        const bool is_shown = Policy{.only = context.policy.shown_tests}.selects(test);
        return fmt::format("{} {} {}", limits_of_test(context.problem, test.name).time.count(),
                           test.show ? problem::name_of(*test.show) : "", is_shown);
    }

    std::vector<TestOutcome> run(const TaskContext& context, std::span<const problem::TestCase> tests,
                                 const std::stop_token& stop) const override {
        return SuiteRunner(context, tests, stop).run();
    }

    runner::Action action_for(const TaskContext& context, const problem::TestCase& test,
                              const Checker::Texts& /*texts*/) const override {
        runner::ToolLimits limits = limits_of_test(context.problem, test.name);
        limits.time += framework_of(context.problem).start_time;
        return suite_action(context, {test.name}, limits);
    }
};

std::string unused_name(const std::string& name, std::set<std::string>& names) {
    std::string unused = name;
    for (int number = 2; !names.insert(unused).second; ++number)
        unused = fmt::format("{} ({})", name, number);
    return unused;
}

}  // namespace

const ExerciseTask& unit_test_task() {
    static const UnitTestTask task;
    return task;
}

DiscoveredTests discover_tests(const TaskContext& context, const runner::ToolLimits& limits,
                               const std::stop_token& stop) {
    const SuiteRun suite(context, {}, limits, Duration(), stop);
    DiscoveredTests found;
    std::set<std::string> names;
    for (const TestRecord& record : suite.records()) {
        const std::string name = record.text("name").empty() ? record.id : record.text("name");
        problem::ListedTest listed{unused_name(printable_line(name), names), {.id = record.id}};
        locate_test(record, exercise_of(context.problem), listed.test);
        if (record.text("outcome") == "skipped") {
            found.skipped.push_back(listed.name);
        } else if (record.text("outcome") == "passed" && record.has_ended()) {
            listed.settings = {Rational::parse(record.text("weight")),
                               problem::show_called(record.text("visibility"))};
            found.passed.push_back(std::move(listed));
            found.times.push_back(record.time("end") - record.time("at"));
        } else {
            found.failed.push_back(suite.failure_of(&record, listed.test));
            found.failed.back().name = listed.name;
        }
    }
    if (found.failed.empty() && !suite.is_complete()) found.failed.push_back(suite.failure_of(nullptr, {}));
    return found;
}

}  // namespace grader::judge
