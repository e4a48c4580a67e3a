#include "judge/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "base/base.hpp"
#include "base/checked_value.hpp"
#include "base/text.hpp"
#include "judge/assess.hpp"
#include "judge/diagnose.hpp"
#include "judge/exercise/crashes.hpp"
#include "judge/faster_runtime.hpp"
#include "judge/test_run.hpp"

namespace grader::judge {
namespace {

/// Each submission that is being judged has a thread for every sandbox slot, so only a few submissions are
/// judged at once, to bound the number of threads.
constexpr unsigned max_submissions_at_once = 8;

std::vector<std::size_t> selected_tests(const problem::Problem& problem, const Policy& policy) {
    std::vector<std::size_t> selected;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        if (policy.selects(problem.tests[index])) selected.push_back(index);
    }
    return selected;
}

/// Holds the indices of the tests that share one run.
using Run = std::vector<std::size_t>;

/// Collects the results as they come in, and cancels the waiting or running tests that a failure has made
/// needless.
class Tally {
public:
    Tally(const problem::Problem& problem, const Policy& policy) : schedule_(problem), policy_(policy) {
        results_.reserve(problem.tests.size());
        for (const problem::Rule& rule : policy.sought) {
            Search& search = searches_.emplace_back(Search{&rule, {}, problem.tests.size()});
            for (const problem::TestCase& test : problem.tests)
                search.covers.push_back(!rule.required.empty() && rule.covers(test.name));
        }
    }

    /// Returns the stop source that cancels the run of these tests, or nothing if none of them is wanted.
    std::optional<std::stop_source> begin(const Run& run) {
        const std::lock_guard lock(mutex_);
        return is_wanted(run) ? std::optional(running_[&run]) : std::nullopt;
    }

    void end(const Run& run, std::vector<problem::TestResult> results) {
        const std::lock_guard lock(mutex_);
        running_.erase(&run);
        const std::size_t earlier_failures = failures_.size();
        for (problem::TestResult& result : results) {
            if (result.verdict != problem::Verdict::AC) {
                schedule_.record_failure(result.index);
                failures_.insert(result.index);
            }
            for (Search& search : searches_) {
                if (search.covers[result.index] && search.rule->requires_verdict(result.verdict))
                    search.first_match = std::min(search.first_match, result.index);
            }
            results_.push_back(std::move(result));
        }
        if (failures_.size() == earlier_failures) return;
        for (auto& [other, source] : running_) {
            if (!is_wanted(*other)) source.request_stop();
        }
    }

    /// Returns the results in the problem's order. A needless test is left out even if it finished before it
    /// was cancelled.
    std::vector<problem::TestResult> take_results() {
        std::erase_if(results_, [&](const problem::TestResult& result) { return !is_wanted(result.index); });
        std::ranges::sort(results_, {}, &problem::TestResult::index);
        return std::move(results_);
    }

private:
    /// A Search looks for the first test that gets a verdict which the rule requires.
    struct Search {
        const problem::Rule* rule;
        std::vector<bool> covers;
        std::size_t first_match;
    };

    bool is_wanted(std::size_t test) const {
        const auto goes_on = [&](const Search& search) {
            return search.covers[test] && test <= search.first_match;
        };
        if (std::ranges::any_of(searches_, goes_on)) return true;
        const bool follows_two_failures = failures_.size() > 1 && *std::next(failures_.begin()) < test;
        return policy_.all_tests || (policy_.wants_second_failure && !follows_two_failures) ||
               schedule_.is_needed(test);
    }

    bool is_wanted(const Run& run) const {
        return std::ranges::any_of(run, [&](std::size_t test) { return is_wanted(test); });
    }

    std::mutex mutex_;
    problem::TestSchedule schedule_;
    const Policy& policy_;
    std::set<std::size_t> failures_;
    std::vector<Search> searches_;
    std::map<const Run*, std::stop_source> running_;
    std::vector<problem::TestResult> results_;
};

std::vector<problem::TestResult> run_tests(const problem::Problem& problem, const Policy& policy,
                                           TestRunner& runner, const std::string& name, unsigned jobs,
                                           Observer& observer, const std::stop_token& stop) {
    const std::vector<Run> runs = runner.plan_runs(selected_tests(problem, policy));
    Tally tally(problem, policy);
    parallel_for(runs.size(), policy.tests_at_once > 0 ? std::min(policy.tests_at_once, jobs) : jobs,
                 [&](std::size_t position) {
                     throw_if_cancelled(stop);
                     const Run& run = runs[position];
                     if (std::optional<std::stop_source> source = tally.begin(run)) {
                         const std::stop_callback pass_on(stop, [&] { source->request_stop(); });
                         observer.working_on(name + " on " + problem.tests[run.front()].name);
                         try {
                             tally.end(run, runner.run(run, source->get_token()));
                         } catch (const Cancelled&) {
                             throw_if_cancelled(stop);
                         }
                     }
                     observer.advance(run.size());
                 });
    return tally.take_results();
}

void check_score_ranges(const problem::Problem& problem, const std::vector<problem::GroupResult>& results) {
    for (std::size_t index = 0; index < results.size(); ++index) {
        const problem::TestGroup& group = problem.groups[index];
        const Rational& score = results[index].score;
        const auto fail = [&](const char* comparison, const Rational& bound) {
            throw std::runtime_error(fmt::format("{} scores {}, which is {} of {}",
                                                 group.name.empty() ? "the submission" : group.name,
                                                 score.to_string(), comparison, bound.to_string()));
        };
        if (group.max_score && score > *group.max_score + problem::score_slack())
            fail("more than its maximum", *group.max_score);
        const std::optional<Rational>& least = group.legacy.min_score;
        if (least && results[index].verdict == problem::Verdict::AC &&
            score < *least - problem::score_slack())
            fail("less than its minimum", *least);
    }
}

void conclude(const problem::Problem& problem, const Policy& policy, const Checker& checker,
              problem::Judgement& judgement, const std::stop_token& stop) {
    // A submission that ran no test must not be accepted.
    if (judgement.tests.empty()) throw std::runtime_error("no test was run");
    const auto first_failed = std::ranges::find_if(judgement.tests, [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    });
    const bool has_fault =
        std::ranges::count(judgement.tests, problem::Verdict::JE, &problem::TestResult::verdict) > 0;
    // The score is computed, and a custom grader is run, only if every test was selected. The custom grader
    // may accept a submission that fails a test.
    const bool is_graded = problem.is_scored && policy.only.empty() && !has_fault;
    const auto own_grader = [&](const problem::TestGroup& group, std::span<const problem::Grade> parts) {
        return checker.grade(group, parts, stop);
    };
    judgement.groups = problem::grade_groups(
        problem, judgement.tests, is_graded ? problem::CustomGrader(own_grader) : problem::CustomGrader());
    if (is_graded) {
        check_score_ranges(problem, judgement.groups);
        judgement.verdict = checked_value(judgement.groups.front().verdict);
        judgement.score = judgement.groups.front().score;
    } else if (problem.is_scored && has_fault) {
        judgement.verdict = problem::Verdict::JE;
    } else {
        judgement.verdict =
            first_failed == judgement.tests.end() ? problem::Verdict::AC : first_failed->verdict;
    }
    if (const problem::TestResult* test = judgement.deciding_test())
        judgement.message = test->name + ": " + test->message;
}

problem::Judgement judge_in_own_language(const problem::Problem& problem,
                                         const runner::Submission& submission, const Policy& policy,
                                         const JudgeContext& context, Observer& observer,
                                         const std::stop_token& stop) {
    std::size_t steps_left = 1 + selected_tests(problem, policy).size();
    problem::Judgement judgement;
    try {
        runner::Submission whole = submission;
        whole.language = judgement.language = language_of(problem, submission, context.languages);
        observer.working_on("compiling " + submission.name);
        const runner::Build build = build_submission(
            problem, whole, policy.rerun ? runner::KeptBuilds::successes : runner::KeptBuilds::all,
            context.languages, stop);
        if (build.program) {
            const Checker checker(problem, context.executor, context.languages, stop, policy.uses_cache);
            observer.advance(1);
            steps_left = 0;
            const TaskContext setup{problem, whole, *build.program, checker, policy, context.executor};
            TestRunner runner(setup);
            judgement.tests =
                run_tests(problem, policy, runner, submission.name, context.executor.jobs(), observer, stop);
            conclude(problem, policy, checker, judgement, stop);
            if (policy.diagnoses) {
                judgement.fault = problem.exercise
                                      ? diagnose_exercise(setup, context.languages, judgement.tests, stop)
                                      : diagnose(setup, runner, judgement.tests, stop);
            }
        } else {
            judgement.verdict = problem::Verdict::CE;
            judgement.message = build.message;
            judgement.was_disturbed = build.was_disturbed;
            if (problem.is_scored) judgement.score = 0;
        }
    } catch (const runner::LanguageMissing& missing) {
        // The missing language is the submission's own, because Checker rethrows a checker's missing language
        // as a plain runtime_error.
        judgement.language_missing = true;
        judgement.message = missing.what();
    } catch (const std::exception& fault) {
        judgement.verdict = problem::Verdict::JE;
        judgement.message = fault.what();
    }
    observer.advance(steps_left);
    return judgement;
}

}  // namespace

bool Policy::selects(const problem::TestCase& test) const {
    return only.empty() || std::ranges::any_of(only, [&](const std::string& pattern) {
               return problem::is_selected_by(test.name, pattern) || (pattern == "sample" && test.is_sample);
           });
}

problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                         const Policy& policy, const JudgeContext& context, Observer& observer,
                         const std::stop_token& stop) {
    const auto judge_again = [&](const runner::Submission& other) {
        observer.expect(1 + selected_tests(problem, policy).size());
        return judge_in_own_language(problem, other, policy, context, observer, stop);
    };
    problem::Judgement judgement =
        judge_in_own_language(problem, submission, policy, context, observer, stop);
    // An exercise's tests run with one toolchain only.
    if (!problem.exercise)
        judgement =
            with_faster_runtime(std::move(judgement), submission, judge_again, context.languages, stop);
    name_assumed_encoding(judgement, submission, context.languages);
    return judgement;
}

std::vector<problem::Judgement> judge_all(const problem::Problem& problem,
                                          const std::vector<runner::Submission>& submissions,
                                          const std::vector<Policy>& policies, const JudgeContext& context,
                                          Observer& observer, const std::stop_token& stop) {
    for (const Policy& policy : policies) observer.expect(1 + selected_tests(problem, policy).size());
    std::vector<problem::Judgement> judgements(submissions.size());
    // The submissions that are meant to be too slow start first. Otherwise they would keep one slot busy at
    // the end, while the other slots are idle.
    std::vector<std::size_t> order(submissions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t index) { return policies[index].watch_for; });
    // More submissions start than there are slots, because some of them only wait for a toolchain to be made
    // ready.
    parallel_for(
        order.size(), context.executor.jobs() > 1 ? max_submissions_at_once : 1, [&](std::size_t position) {
            const std::size_t index = order[position];
            judgements[index] = judge(problem, submissions[index], policies[index], context, observer, stop);
        });
    return judgements;
}

}  // namespace grader::judge
