#include "course/feedback/shown_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "course/feedback/wording.hpp"
#include "problem/scoring.hpp"

namespace grader::course {
namespace {

using problem::Show;

/// Returns the lines around a fault, or none if the student's files have no such line.
std::vector<SourceLine> lines_around(const problem::Fault& fault, const Files& sources) {
    constexpr std::size_t before = 3;
    constexpr std::size_t after = 2;
    constexpr std::size_t longest = 200;
    for (const File& source : sources) {
        if (fs::path(source.name).filename() != fs::path(fault.file).filename()) continue;
        const std::vector<std::string_view> lines = split_lines(source.content);
        if (fault.line == 0 || fault.line > lines.size()) continue;
        // Files in different folders may share a name, so the quoted line must agree too.
        const std::string_view quoted = trim(fault.source_line).substr(0, 40);
        if (quoted.empty() ? source.name != fault.file : !contains(lines[fault.line - 1], quoted)) continue;
        std::vector<SourceLine> around;
        for (std::size_t number = std::max(fault.line, before + 1) - before;
             number <= std::min(fault.line + after, lines.size()); ++number) {
            const std::string_view line = lines[number - 1];
            around.push_back(
                {number, abridged(replace_all(line.substr(0, line.find('\r')), "\t", "    "), longest)});
        }
        return around;
    }
    return {};
}

/// `message` is the test's message if the test is shown in full, and null otherwise.
ShownFault show_fault(const problem::Fault& fault, const Files& sources, const std::string* message) {
    ShownFault shown{fmt::format("{}, line {}", fault.file, fault.line), fault.kind,
                     message == nullptr || contains(*message, fault.details) ? "" : fault.details,
                     lines_around(fault, sources), fault.line};
    // The build may have renamed the file, as it does for a Java class.
    if (shown.lines.empty() && !fault.source_line.empty()) shown.lines = {{fault.line, fault.source_line}};
    return shown;
}

/// Returns a score for each of the judgement's tests, or none unless the task's points are their sum.
std::vector<Score> scores_of_tests(const Task& task, const problem::Judgement& judgement, Release release) {
    const problem::Problem& problem = task.problem;
    std::vector<Score> scores;
    if (!problem.is_scored) {
        const auto counts = [&](const problem::TestCase& test) { return earns_points(test, problem); };
        const Rational share = checked_value(task.worth()) / std::ranges::count_if(problem.tests, counts);
        for (const problem::TestResult& result : judgement.tests) {
            const Rational worth = counts(problem.tests[result.index]) ? share : 0;
            scores.push_back({result.verdict == problem::Verdict::AC ? worth : 0, worth});
        }
        return scores;
    }
    if (task.best_score.value_or(0) <= 0) return {};
    const Rational scale = checked_value(task.worth()) / checked_value(task.best_score);
    const std::vector<std::optional<Rational>> most = problem::max_test_scores(problem);
    Score sum;
    for (const problem::TestResult& result : judgement.tests) {
        const Score own{result.score.value_or(0), most[result.index].value_or(0)};
        // A program can steer a partial score, and so tell something of a hidden test.
        const Show level = release.level_of(task.feedback_policy.of(problem.tests[result.index]));
        if (level != Show::everything && own.points != 0 && own.points != own.worth) return {};
        sum = {sum.points + own.points, sum.worth + own.worth};
        scores.push_back({own.points * scale, own.worth * scale});
    }
    return sum.points == judgement.score && sum.worth == task.best_score ? scores : std::vector<Score>();
}

ShownTest test_in_full(const problem::TestResult& result, const Files& sources) {
    ShownTest shown{result.name, result.verdict, std::nullopt, true};
    if (result.memory > 0)
        shown.measurements = fmt::format("{}, {}", format_time(result.cpu), format_size(result.memory));
    if (result.verdict == problem::Verdict::AC) return shown;
    shown.message = result.message;
    shown.excerpts = result.excerpts;
    if (result.fault) shown.fault = show_fault(*result.fault, sources, &result.message);
    return shown;
}

/// Returns the start that the names of all fully shown tests share, up to a "::", as in
/// "bowling_test.py::Game::".
std::string shared_suite_name(const Task& task, Release release) {
    std::optional<std::string> shared;
    for (const problem::TestCase& test : task.problem.tests) {
        if (release.level_of(task.feedback_policy.of(test)) != Show::everything) continue;
        if (!shared) shared = test.name.substr(0, test.name.find('['));
        shared->erase(std::ranges::mismatch(*shared, test.name).in1, shared->end());
    }
    const std::size_t end = shared ? shared->rfind("::") : std::string::npos;
    return end == std::string::npos ? "" : checked_value(shared).substr(0, end + 2);
}

/// Sets the problem's one fault that is not shown with its test. The judge's own finding is preferred. A
/// hidden test's own fault is used only if it is at a line of the student's files, so that nothing else is
/// quoted.
void offer_fault(const TaskResult& whole, const problem::TestResult& result, const ShownTest& test,
                 ShownTask& shown) {
    const std::optional<problem::Fault>& found = checked_value(whole.judgement).fault;
    if (test.fault) return;
    if (found && found->test == result.index) {
        shown.fault = show_fault(*found, whole.sources, test.is_shown_in_full ? &result.message : nullptr);
    } else if (!shown.fault && result.fault && result.verdict != problem::Verdict::AC &&
               !lines_around(*result.fault, whole.sources).empty()) {
        shown.fault = show_fault(*result.fault, whole.sources, nullptr);
    } else {
        return;
    }
    checked_value(shown.fault).test_label = test.label;
}

void explain_groups(const Task& task, const problem::Judgement& judgement, Release release, Words& reasons) {
    const Show level = release.level_of(task.feedback_policy.secret);
    if (!task.problem.is_scored || level == Show::nothing) return;
    std::size_t count = 0;
    for (std::size_t index = 1; index < judgement.groups.size(); ++index) {
        const problem::TestGroup& group = task.problem.groups[index];
        const bool has_inner =
            std::ranges::count(task.problem.groups, index, &problem::TestGroup::parent) > 0;
        if (has_inner || group.name == "sample" || group.name == "secret") continue;
        const Rational& score = judgement.groups[index].score;
        const char* rule =
            !group.max_score || score >= *group.max_score ? ""
            : judgement.groups[index].verdict == problem::Verdict::AC && !group.required.empty() && score == 0
                ? ", since it counts only if earlier groups pass"
            : group.aggregation == problem::Aggregation::pass_fail ? ", since all of its tests must pass"
            : group.aggregation == problem::Aggregation::min       ? ", since its worst test decides"
            : group.aggregation == problem::Aggregation::max       ? ", since its best test decides"
                                                                   : "";
        // A group's name may give its tests away, just as a test's name may.
        reasons.push_back(fmt::format("Group {} scores {}{}.",
                                      level == Show::everything ? group.name : std::to_string(++count),
                                      out_of(score, group.max_score), rule));
    }
}

void explain_points(const Task& task, const TaskResult& result, const std::optional<Score>& unlisted,
                    Release release, ShownTask& shown) {
    const problem::Judgement& judgement = checked_value(result.judgement);
    explain_groups(task, judgement, release, shown.reasons);
    const bool has_scores = !shown.tests.empty() && shown.tests.front().score;
    if (!has_scores && task.best_score && task.worth() != task.best_score)
        shown.reasons.push_back(fmt::format("Your score of {} is scaled to {}.",
                                            out_of(judgement.score, task.best_score),
                                            points_in_words(result.test_points, task.worth())));
    if (unlisted && unlisted->worth > 0 && !shown.tests.empty())
        shown.reasons.push_back(fmt::format("Tests that are not listed here earned {}.",
                                            points_in_words(unlisted->points, unlisted->worth)));
}

}  // namespace

void show_tests(const Task& task, const TaskResult& result, Release release, ShownTask& shown) {
    const problem::Judgement& judgement = checked_value(result.judgement);
    const std::vector<Score> scores = scores_of_tests(task, judgement, release);
    const std::size_t suite_name_size = shared_suite_name(task, release).size();
    std::size_t hidden_count = 0;
    std::optional<Score> unlisted;
    for (std::size_t index = 0; index < judgement.tests.size(); ++index) {
        const problem::TestResult& outcome = judgement.tests[index];
        const problem::TestCase& test = task.problem.tests[outcome.index];
        const Show wanted = task.feedback_policy.of(test);
        const Show level = release.level_of(wanted);
        const std::optional<Score> score = scores.empty() ? std::nullopt : std::optional(scores[index]);
        if (level == Show::nothing) {
            if (const Score sum = unlisted.value_or(Score()); score)
                unlisted = {sum.points + score->points, sum.worth + score->worth};
            // The assignment's own level `nothing` promises the student the problem's points.
            if (release.is_by_gradescope && (wanted != Show::nothing || test.show == wanted))
                shown.withheld.emplace_back(WithheldTest{test_in_full(outcome, result.sources), wanted})
                    .test.score = score;
            continue;
        }
        ShownTest& entry = shown.tests.emplace_back(
            level == Show::everything
                ? test_in_full(outcome, result.sources)
                : ShownTest{fmt::format("hidden test {}", ++hidden_count), outcome.verdict});
        if (entry.is_shown_in_full) entry.label = test.name.substr(suite_name_size);
        entry.score = score;
        if (level != Show::verdict) offer_fault(result, outcome, entry, shown);
    }
    if (shown.withheld.empty()) explain_points(task, result, unlisted, release, shown);
    shown.is_sum_of_tests =
        !scores.empty() && shown.tests.size() == scores.size() && result.points == result.test_points;
}

}  // namespace grader::course
