#include "judge/faster_runtime.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::judge {
namespace {

bool was_too_slow(const problem::TestResult& test) {
    return test.verdict == problem::Verdict::TLE && !test.was_idle;
}

/// Returns whether a test that was too slow went better in the second judging. A crash does not count,
/// because it may come from a library that the faster runtime lacks.
bool got_further(const problem::TestResult& again, const problem::TestResult& slow) {
    if (again.verdict == problem::Verdict::AC || again.verdict == problem::Verdict::WA) return true;
    // A second TLE counts if it is clearly faster, because `verify` lets slow runs go on and must learn the
    // best time that a contestant could reach. The threshold of 25% excludes two runs that were both stopped
    // at the limit, whose times differ by much less.
    return was_too_slow(again) && again.cpu < slow.cpu * 3 / 4;
}

}  // namespace

bool improves_on(const problem::Judgement& second, const problem::Judgement& first) {
    if (second.score < first.score) return false;
    bool has_gained = false;
    for (const problem::TestResult& test : first.tests) {
        const auto again =
            std::ranges::lower_bound(second.tests, test.index, {}, &problem::TestResult::index);
        const bool was_run = again != second.tests.end() && again->index == test.index;
        if (test.verdict == problem::Verdict::AC && (!was_run || again->verdict != problem::Verdict::AC))
            return false;
        has_gained = has_gained || (was_run && was_too_slow(test) && got_further(*again, test));
    }
    return has_gained;
}

problem::Judgement with_faster_runtime(
    problem::Judgement first, runner::Submission submission,
    const std::function<problem::Judgement(const runner::Submission&)>& judge_again,
    runner::Languages& languages, const std::stop_token& stop) {
    const auto slow = std::ranges::find_if(first.tests, was_too_slow);
    if (slow == first.tests.end() || first.has_judge_error()) return first;
    const runner::Toolchain* faster = nullptr;
    try {
        faster = languages.faster_toolchain(first.language, stop);
    } catch (const std::exception& fault) {
        return {.language = first.language, .message = fault.what()};
    }
    if (faster == nullptr) return first;
    submission.language = faster->recipe->code;
    problem::Judgement second = judge_again(submission);
    if (second.has_judge_error()) return second;
    if (!improves_on(second, first)) {
        // If the machine paused or killed a run of the second judging, the TLE is marked as disturbed too, so
        // that it is not stored.
        slow->was_disturbed = slow->was_disturbed || second.was_disturbed ||
                              std::ranges::any_of(second.tests, &problem::TestResult::was_disturbed);
        slow->was_under_load |= std::ranges::any_of(second.tests, &problem::TestResult::was_under_load);
        return first;
    }
    second.message += fmt::format("{}it was judged with {}, since it was too slow with {}",
                                  second.message.empty() ? "" : "\n", faster->recipe->name,
                                  languages.find_recipe(first.language)->name);
    return second;
}

}  // namespace grader::judge
