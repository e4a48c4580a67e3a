#include "course/failing_input.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>

#include "authoring/stress/stress.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"
#include "course/assignment.hpp"
#include "course/grading_folder.hpp"

namespace grader::course {
namespace {

constexpr Duration failing_search_time = std::chrono::seconds(5);
constexpr std::uint64_t max_failing_search_cases = 500;
constexpr Duration failing_shrink_time = std::chrono::seconds(10);
constexpr Bytes max_failing_input = 1 * KiB;
constexpr Bytes max_shown_output = 2 * KiB;

Digest digest_without_space(const Blob& input) {
    std::string text(input.view());
    std::erase_if(text, is_space);
    return Digest::of(text);
}

/// Returns the package with the task's problem, and with only the generator calls that may be used. Throws
/// InputError if no search is possible.
problem::Package package_to_search(problem::Package package, const Task& task) {
    const auto refuse = [&](const std::string& lack, const std::string& remedy) {
        task.settings.fail("failing_input is set, but " + task.id + " " + lack,
                           remedy + "write \"failing_input: false\" for this problem");
    };
    package.problem = task.problem;
    if (package.problem.task_type != "batch" || !package.conventions.solution_makes_answers)
        refuse("is not a problem with one input and one output", "");
    if (package.plan.seeded_calls.empty())
        refuse("has no generator with a {seed}", "add one to generators/generators.yaml, or ");
    if (!package.reference) refuse("has no reference solution", "add one in submissions/accepted, or ");
    if (package.input_validators.empty())
        refuse("has no input validator", "add one in input_validators, or ");
    // A case takes the arguments and files of its test, and the student's program could print those.
    for (const problem::TestCase& test : package.problem.tests) {
        if (!test.is_sample && (!test.arguments.empty() || !test.files.empty()))
            package.plan.seeded_calls.erase(test.name);
    }
    if (package.plan.seeded_calls.empty())
        refuse("gives all its generated tests secret arguments or files", "");
    return package;
}

std::string shown_text(const Blob& text) {
    std::string buffer;
    std::string start = abridged(text.piece(0, 2 * max_shown_output, buffer), max_shown_output);
    if (start.ends_with('\n')) start.pop_back();
    return start;
}

problem::TestResult shown_result(const authoring::Counterexample& found) {
    return {.name = "",
            .verdict = found.result.verdict,
            .message = found.result.message,
            .excerpts = {{"input", shown_text(found.trial.input)},
                         {"expected", shown_text(found.trial.answer)},
                         {"your output", shown_text(found.output)}}};
}

}  // namespace

struct FailingInputFinder::State {
    State(problem::Package ready, const judge::JudgeContext& context, std::stop_token token)
        : package(std::move(ready)),
          stop(std::move(token)),
          oracle(package, context, stop),
          generator(oracle, {}, stop),
          stresser(oracle, generator, /*keeps_cases=*/true) {}

    /// Returns a judgement whose one test is the input that was found, if any was. Returns nothing after a
    /// fault.
    std::optional<problem::Judgement> try_search(runner::Submission submission, const std::string& language) {
        submission.language = language;
        try {
            return problem::Judgement{.tests = search(std::move(submission))};
        } catch (const std::exception& fault) {
            faults.insert(first_lines(fault.what(), 1));
            return std::nullopt;
        }
    }

    std::vector<problem::TestResult> search(runner::Submission submission) {
        judge::Observer unobserved;
        const authoring::Candidate candidate = oracle.build(std::move(submission), stop);
        const std::optional<authoring::Counterexample> first =
            stresser.search(candidate, failing_search_time, max_failing_search_cases, unobserved, stop).found;
        if (!first) return {};
        const authoring::Counterexample found =
            stresser.shrink(candidate, *first, failing_shrink_time, unobserved, stop);
        if (found.result.verdict == problem::Verdict::JE) throw std::runtime_error(found.result.message);
        if (found.result.was_disturbed) throw std::runtime_error("the machine disturbed the program");
        if (found.trial.input.size() > max_failing_input) return {};
        return {shown_result(found)};
    }

    problem::Package package;
    std::stop_token stop;
    authoring::Oracle oracle;
    authoring::CaseGenerator generator;
    authoring::Stresser stresser;
    std::set<Digest> secret_inputs;
    /// This digest covers the programs that make, validate and solve inputs.
    Digest programs{};
    std::mutex mutex;
    std::set<std::string> faults;
};

FailingInputFinder::FailingInputFinder(problem::Package package, const Task& task,
                                       const judge::JudgeContext& context, std::stop_token stop)
    : state_(std::make_unique<State>(package_to_search(std::move(package), task), context, std::move(stop))) {
    State& state = *state_;
    if (!state.oracle.can_validate())
        task.settings.fail("failing_input is set, but no input validator of " + task.id + " can be run here",
                           "see \"grader verify\"");
    for (const problem::TestCase& test : state.package.problem.tests) {
        if (!test.is_sample && !test.is_static)
            state.secret_inputs.insert(digest_without_space(test.input.read()));
    }
    state.stresser.exclude(
        [&state](const Blob& input) { return state.secret_inputs.contains(digest_without_space(input)); });
    authoring::PackagePrograms& programs = state.oracle.programs();
    state.programs = programs.digest(checked_value(state.package.reference));
    for (const problem::ProgramSource& validator : state.package.input_validators)
        state.programs = Digest::of_parts(state.programs, programs.digest(validator));
    for (const auto& [test, call] : state.package.plan.seeded_calls)
        state.programs = Digest::of_parts(state.programs, programs.digest(call.program), call.arguments);
}

FailingInputFinder::~FailingInputFinder() = default;

std::optional<problem::TestResult> FailingInputFinder::find(runner::Submission submission,
                                                            const problem::Judgement& judgement,
                                                            const Digest& judged, GradingFolder& folder,
                                                            bool rerun) {
    if (std::ranges::all_of(judgement.tests, [](auto& test) { return test.verdict == problem::Verdict::AC; }))
        return std::nullopt;
    // The outcome is stored as a judgement with one test, or with none if no input was found.
    const Digest key = Digest::of_parts(std::string("failing input"), judged, state_->programs);
    const std::lock_guard lock(state_->mutex);
    std::optional<problem::Judgement> outcome = rerun ? std::nullopt : folder.recall(key);
    if (!outcome) {
        outcome = state_->try_search(std::move(submission), judgement.language);
        if (!outcome) return std::nullopt;
        folder.remember(key, *outcome);
    }
    return outcome->tests.empty() ? std::nullopt : std::optional(outcome->tests.front());
}

std::optional<problem::TestResult> FailingInputFinder::search(runner::Submission submission,
                                                              const problem::Judgement& judgement) {
    const std::lock_guard lock(state_->mutex);
    const std::optional<problem::Judgement> outcome =
        state_->try_search(std::move(submission), judgement.language);
    return outcome && !outcome->tests.empty() ? std::optional(outcome->tests.front()) : std::nullopt;
}

void FailingInputFinder::add_warnings(Diagnostics& warnings) const {
    const problem::Package& package = state_->package;
    const Diagnostics findings = state_->generator.findings();
    for (const Diagnostic& finding : problem::as_user_knows_them(findings.all(), package.root, package.path))
        warnings.warning(finding.path, finding.line, finding.message, finding.hint);
    for (const std::string& fault : state_->faults)
        warnings.warning(package.path, 0, "a search for a failing input could not be made: " + fault);
}

}  // namespace grader::course
