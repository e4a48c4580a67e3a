#include "judge/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "base/base.hpp"
#include "judge/test_run.hpp"

namespace grader {
namespace {

/// Each submission under way has a thread for every slot, so their number must stay small.
constexpr unsigned most_submissions_at_once = 8;

std::vector<std::size_t> selected_tests(const Problem& problem, const Policy& policy) {
    std::vector<std::size_t> selected;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        if (policy.selects(problem.tests[index])) selected.push_back(index);
    }
    return selected;
}

/// The results so far. It calls off the tests, waiting or running, that a failure has made needless.
class Tally {
public:
    Tally(const Problem& problem, const Policy& policy) : schedule_(problem), all_tests_(policy.all_tests) {}

    /// Nothing if the test is not to be run.
    std::optional<std::stop_source> begin(std::size_t test) {
        const std::lock_guard lock(mutex_);
        return is_wanted(test) ? std::optional(running_[test]) : std::nullopt;
    }

    void end(TestResult result) {
        const std::lock_guard lock(mutex_);
        running_.erase(result.index);
        if (result.verdict != Verdict::AC) {
            schedule_.record_failure(result.index);
            for (auto& [test, source] : running_) {
                if (!is_wanted(test)) source.request_stop();
            }
        }
        results_.push_back(std::move(result));
    }

    /// Without those that only finished because they were quick.
    std::vector<TestResult> take_results() {
        std::erase_if(results_, [&](const TestResult& result) { return !is_wanted(result.index); });
        std::ranges::sort(results_, {}, &TestResult::index);
        return std::move(results_);
    }

private:
    bool is_wanted(std::size_t test) const { return all_tests_ || schedule_.is_needed(test); }

    std::mutex mutex_;
    TestSchedule schedule_;
    bool all_tests_;
    std::map<std::size_t, std::stop_source> running_;
    std::vector<TestResult> results_;
};

std::vector<TestResult> run_tests(const TestRun& context, const std::vector<std::size_t>& selected,
                                  Observer& observer, const std::stop_token& stop) {
    Tally tally(context.problem, context.policy);
    parallel_for(selected.size(), context.executor.jobs(), [&](std::size_t position) {
        throw_if_cancelled(stop);
        if (std::optional<std::stop_source> source = tally.begin(selected[position])) {
            const std::stop_callback pass_on(stop, [&] { source->request_stop(); });
            observer.working_on(context.program.name + " on " +
                                context.problem.tests[selected[position]].name);
            try {
                tally.end(context.run(selected[position], source->get_token()));
            } catch (const Cancelled&) {
                throw_if_cancelled(stop);
            }
        }
        observer.advance(1);
    });
    return tally.take_results();
}

void add_score(const Problem& problem, Judgement& judgement) {
    const std::vector<Rational> scores = group_scores(problem, judgement.tests);
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const TestGroup& group = problem.groups[index];
        if (!group.max_score || scores[index] <= *group.max_score) continue;
        judgement.verdict = Verdict::JE;
        judgement.message = fmt::format("{} scores {}, which is more than its max_score of {}", group.name,
                                        scores[index].to_string(), group.max_score->to_string());
        return;
    }
    judgement.score = scores.front();
}

void conclude(const Problem& problem, const Policy& policy, Judgement& judgement) {
    judgement.verdict = overall_verdict(problem, judgement.tests);
    if (judgement.tests.empty()) judgement.message = "no test was run";
    if (const TestResult* test = judgement.deciding_test())
        judgement.message = test->name + ": " + test->message;
    if (problem.is_scored && policy.only.empty() && judgement.verdict != Verdict::JE)
        add_score(problem, judgement);
}

Build build_submission(const Problem& problem, const Submission& submission, const std::string& language,
                       const Policy& policy, Languages& languages, const std::stop_token& stop) {
    Bytes size = 0;
    for (const File& file : submission.files) size += file.content.size();
    if (problem.limits.code && size > *problem.limits.code && language != executable_language) {
        return {std::nullopt, fmt::format("the source has {}, which is more than the limit of {}",
                                          format_size(size), format_size(*problem.limits.code))};
    }
    return languages.build(submission, problem.limits.compilation, stop, /*remember_errors=*/!policy.rerun);
}

}  // namespace

bool Policy::selects(const TestCase& test) const {
    return only.empty() || std::ranges::any_of(only, [&](const std::string& pattern) {
               return is_selected_by(test.name, pattern);
           });
}

Judgement judge(const Problem& problem, const Submission& submission, const Policy& policy,
                const Tools& tools, Observer& observer, const std::stop_token& stop) {
    const std::vector<std::size_t> selected = selected_tests(problem, policy);
    std::size_t steps_left = 1 + selected.size();
    Judgement judgement;
    try {
        judgement.language = tools.languages.detect(submission);
        observer.working_on("compiling " + submission.name);
        const Build build =
            build_submission(problem, submission, judgement.language, policy, tools.languages, stop);
        if (build.program) {
            const Checker checker(problem, tools.executor, tools.languages, stop);
            observer.advance(1);
            steps_left = 0;
            judgement.tests = run_tests({problem, *build.program, checker, policy, tools.executor}, selected,
                                        observer, stop);
            conclude(problem, policy, judgement);
        } else {
            judgement.verdict = Verdict::CE;
            judgement.message = build.message;
            if (problem.is_scored) judgement.score = 0;
        }
    } catch (const LanguageMissing& missing) {
        // Only the submission's own language gets here: the checker's comes as another exception.
        judgement.language_missing = true;
        judgement.message = missing.what();
    } catch (const std::exception& fault) {
        judgement.verdict = Verdict::JE;
        judgement.message = fault.what();
    }
    observer.advance(steps_left);
    return judgement;
}

std::vector<Judgement> judge_all(const Problem& problem, const std::vector<Submission>& submissions,
                                 const Policy& policy, const Tools& tools, Observer& observer,
                                 const std::stop_token& stop) {
    observer.expect(submissions.size() * (1 + selected_tests(problem, policy).size()));
    std::vector<Judgement> judgements(submissions.size());
    parallel_for(submissions.size(), std::min(tools.executor.jobs(), most_submissions_at_once),
                 [&](std::size_t index) {
                     judgements[index] = judge(problem, submissions[index], policy, tools, observer, stop);
                 });
    return judgements;
}

}  // namespace grader
