#include "judge/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <set>

#include "base/base.hpp"
#include "base/text.hpp"
#include "judge/diagnose.hpp"
#include "judge/faster_runtime.hpp"
#include "runner/language/folder.hpp"

namespace grader::judge {
namespace {

/// Each submission under way has a thread for every slot, so their number must stay small.
constexpr unsigned max_submissions_at_once = 8;

/// The package format has one code for Python 3, whatever runs it.
std::string format_code(const std::string& language) {
    return language == "pypy3" ? "python3" : language;
}

std::vector<std::size_t> selected_tests(const problem::Problem& problem, const Policy& policy) {
    std::vector<std::size_t> selected;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        if (policy.selects(problem.tests[index])) selected.push_back(index);
    }
    return selected;
}

/// The results so far. It calls off the tests, waiting or running, that a failure has made needless.
class Tally {
public:
    Tally(const problem::Problem& problem, const Policy& policy) : schedule_(problem), policy_(policy) {
        results_.reserve(problem.tests.size());
    }

    /// Nothing if the test is not to be run.
    std::optional<std::stop_source> begin(std::size_t test) {
        const std::lock_guard lock(mutex_);
        return is_wanted(test) ? std::optional(running_[test]) : std::nullopt;
    }

    void end(problem::TestResult result) {
        const std::lock_guard lock(mutex_);
        running_.erase(result.index);
        if (result.verdict != problem::Verdict::AC) {
            schedule_.record_failure(result.index);
            failures_.insert(result.index);
            for (auto& [test, source] : running_) {
                if (!is_wanted(test)) source.request_stop();
            }
        }
        results_.push_back(std::move(result));
    }

    /// Without those that only finished because they were quick.
    std::vector<problem::TestResult> take_results() {
        std::erase_if(results_, [&](const problem::TestResult& result) { return !is_wanted(result.index); });
        std::ranges::sort(results_, {}, &problem::TestResult::index);
        return std::move(results_);
    }

private:
    bool is_wanted(std::size_t test) const {
        const bool follows_two_failures = failures_.size() > 1 && *std::next(failures_.begin()) < test;
        return policy_.all_tests || (policy_.wants_second_failure && !follows_two_failures) ||
               schedule_.is_needed(test);
    }

    std::mutex mutex_;
    problem::TestSchedule schedule_;
    const Policy& policy_;
    std::set<std::size_t> failures_;
    std::map<std::size_t, std::stop_source> running_;
    std::vector<problem::TestResult> results_;
};

std::vector<problem::TestResult> run_tests(const problem::Problem& problem, const Policy& policy,
                                           TestRunner& runner, const std::string& name, unsigned jobs,
                                           Observer& observer, const std::stop_token& stop) {
    const std::vector<std::size_t> selected = selected_tests(problem, policy);
    Tally tally(problem, policy);
    parallel_for(selected.size(), policy.tests_at_once > 0 ? std::min(policy.tests_at_once, jobs) : jobs,
                 [&](std::size_t position) {
                     throw_if_cancelled(stop);
                     if (std::optional<std::stop_source> source = tally.begin(selected[position])) {
                         const std::stop_callback pass_on(stop, [&] { source->request_stop(); });
                         observer.working_on(name + " on " + problem.tests[selected[position]].name);
                         try {
                             tally.end(runner.run(selected[position], source->get_token()));
                         } catch (const Cancelled&) {
                             throw_if_cancelled(stop);
                         }
                     }
                     observer.advance(1);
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
    // Having passed nothing is never being accepted.
    if (judgement.tests.empty()) throw std::runtime_error("no test was run");
    const auto first_failed = std::ranges::find_if(judgement.tests, [](const problem::TestResult& test) {
        return test.verdict != problem::Verdict::AC;
    });
    const bool has_fault =
        std::ranges::count(judgement.tests, problem::Verdict::JE, &problem::TestResult::verdict) > 0;
    // A score needs every test, and so does a grader that may forgive a failure.
    const bool is_graded = problem.is_scored && policy.only.empty() && !has_fault;
    const auto own_grader = [&](const problem::TestGroup& group, std::span<const problem::Grade> parts) {
        return checker.grade(group, parts, stop);
    };
    judgement.groups = problem::grade_groups(
        problem, judgement.tests, is_graded ? problem::CustomGrader(own_grader) : problem::CustomGrader());
    if (is_graded) {
        check_score_ranges(problem, judgement.groups);
        judgement.verdict = judgement.groups.front().verdict.value();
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

Bytes size_of_source(const runner::Submission& submission) {
    Bytes size = 0;
    for (const File& file : submission.files) size += file.content.size();
    return size;
}

Files included_for(const problem::Problem& problem, const std::string& language) {
    auto included = problem.included.find(format_code(language));
    if (included == problem.included.end()) included = problem.included.find("default");
    return included == problem.included.end() ? Files() : included->second;
}

/// Why the problem does not take this submission; nothing if it does.
std::optional<std::string> refusal_of(const problem::Problem& problem, const runner::Submission& submission) {
    if (!allows_language(problem, submission.language)) {
        return fmt::format("this problem must be solved in {}, not in {}", join(problem.languages, " or "),
                           submission.language);
    }
    const Bytes size = size_of_source(submission);
    if (!problem.limits.code || size <= *problem.limits.code ||
        submission.language == runner::executable_language)
        return std::nullopt;
    return fmt::format("the source has {}, which is more than the limit of {}", format_size(size),
                       format_size(*problem.limits.code));
}

problem::Judgement judge_in_own_language(const problem::Problem& problem,
                                         const runner::Submission& submission, const Policy& policy,
                                         const JudgeContext& tools, Observer& observer,
                                         const std::stop_token& stop) {
    std::size_t steps_left = 1 + selected_tests(problem, policy).size();
    problem::Judgement judgement;
    try {
        runner::Submission whole = submission;
        whole.language = judgement.language = language_of(problem, submission, tools.languages);
        observer.working_on("compiling " + submission.name);
        const bool holds_answers = whole.language == answers_language;
        const runner::Build build =
            holds_answers
                ? runner::Build()
                : build_submission(problem, whole,
                                   policy.rerun ? runner::KeptBuilds::successes : runner::KeptBuilds::all,
                                   tools.languages, stop);
        if (holds_answers || build.program) {
            const Checker checker(problem, tools.executor, tools.languages, stop, policy.uses_cache);
            observer.advance(1);
            steps_left = 0;
            const TestRunner::Setup setup{problem, whole,  build.program ? &*build.program : nullptr,
                                          checker, policy, tools.executor};
            TestRunner runner(setup);
            judgement.tests =
                run_tests(problem, policy, runner, submission.name, tools.executor.jobs(), observer, stop);
            conclude(problem, policy, checker, judgement, stop);
            if (policy.diagnoses) judgement.fault = diagnose(setup, runner, judgement.tests, stop);
        } else {
            judgement.verdict = problem::Verdict::CE;
            judgement.message = build.message;
            judgement.was_disturbed = build.was_disturbed;
            if (problem.is_scored) judgement.score = 0;
        }
    } catch (const runner::LanguageMissing& missing) {
        // Only the submission's own language gets here: the checker's comes as another exception.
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

bool allows_language(const problem::Problem& problem, const std::string& code) {
    return problem.languages.empty() || std::ranges::count(problem.languages, format_code(code)) > 0;
}

std::string language_of(const problem::Problem& problem, const runner::Submission& submission,
                        const runner::Languages& languages) {
    const auto is_answered = [&](const problem::TestCase& test) {
        return answer_for(submission, test) != nullptr;
    };
    if (problem.takes_answers && std::ranges::any_of(problem.tests, is_answered)) return answers_language;
    return languages.detect(submission);
}

void add_included_files(const problem::Problem& problem, runner::Submission& submission) {
    if (submission.files.size() == 1) submission.own_file = submission.files.front().name;
    for (File& file : included_for(problem, submission.language)) put_file(submission.files, std::move(file));
}

runner::Build build_submission(const problem::Problem& problem, runner::Submission& submission,
                               runner::KeptBuilds kept, runner::Languages& languages,
                               const std::stop_token& stop) {
    // A report or a picture beside the program must not take it past the limit.
    const runner::Recipe* recipe = languages.find_recipe(submission.language);
    if (recipe != nullptr && problem.limits.code && size_of_source(submission) > *problem.limits.code) {
        if (Files used = runner::files_in_use(submission, *recipe); !used.empty())
            submission.files = std::move(used);
    }
    if (std::optional<std::string> refusal = refusal_of(problem, submission))
        return {std::nullopt, std::move(*refusal)};
    runner::Build build = languages.build_including(submission, included_for(problem, submission.language),
                                                    problem.limits.compilation, stop, kept);
    if (build.program) submission.entry_point = build.program->entry_point;
    return build;
}

problem::Judgement judge(const problem::Problem& problem, const runner::Submission& submission,
                         const Policy& policy, const JudgeContext& tools, Observer& observer,
                         const std::stop_token& stop) {
    const auto judge_again = [&](const runner::Submission& other) {
        observer.expect(1 + selected_tests(problem, policy).size());
        return judge_in_own_language(problem, other, policy, tools, observer, stop);
    };
    return with_faster_runtime(judge_in_own_language(problem, submission, policy, tools, observer, stop),
                               submission, judge_again, tools.languages, stop);
}

std::vector<problem::Judgement> judge_all(const problem::Problem& problem,
                                          const std::vector<runner::Submission>& submissions,
                                          const std::vector<Policy>& policies, const JudgeContext& tools,
                                          Observer& observer, const std::stop_token& stop) {
    for (const Policy& policy : policies) observer.expect(1 + selected_tests(problem, policy).size());
    std::vector<problem::Judgement> judgements(submissions.size());
    // Those that are meant to be too slow come first, or they would keep a single slot busy in the end.
    std::vector<std::size_t> order(submissions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t index) { return policies[index].watch_for; });
    // More than there are slots, since some only wait for a toolchain to be made ready.
    parallel_for(
        order.size(), tools.executor.jobs() > 1 ? max_submissions_at_once : 1, [&](std::size_t position) {
            const std::size_t index = order[position];
            judgements[index] = judge(problem, submissions[index], policies[index], tools, observer, stop);
        });
    return judgements;
}

}  // namespace grader::judge
