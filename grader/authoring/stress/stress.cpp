#include "authoring/stress/stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "authoring/stress/deadline.hpp"
#include "authoring/stress/input_text.hpp"
#include "authoring/stress/shrink.hpp"
#include "authoring/stress/sized_arguments.hpp"
#include "base/checked_value.hpp"
#include "base/display.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

/// Returns whether two failures have the same verdict. Two crashes must also have the same signal or exit
/// status.
bool is_same_failure(const problem::TestResult& one, const problem::TestResult& other) {
    return one.verdict == other.verdict && (one.verdict != problem::Verdict::RTE ||
                                            first_lines(one.message, 1) == first_lines(other.message, 1));
}

}  // namespace

problem::GeneratorCall generator_from_command(const problem::Package& package, const std::string& command) {
    Words words = problem::split_command(replace_all(command, "{name}", "testcase"));
    // A leading interpreter, as in "python3 gen.py", is allowed because people are used to writing it. The
    // file's extension already determines how to run it.
    const bool names_interpreter =
        words.size() > 1 &&
        contains(" python python3 pypy pypy3 java node ruby bash sh ", " " + words[0] + " ");
    const std::string language = names_interpreter && words[0].starts_with("pypy") ? "pypy3" : "";
    if (names_interpreter) words.erase(words.begin());
    if (!std::ranges::any_of(words, problem::holds_seed))
        throw InputError("--generator", in_quotes(command) + " has no {seed}",
                         "write it like 'gen.py 10 {seed}'");
    problem::GeneratorCall call{package.program_called(words.front()), {words.begin() + 1, words.end()}};
    if (!language.empty()) call.program.language = language;
    return call;
}

std::optional<problem::ProgramSource> restore_own_answers(problem::Package& package) {
    Diagnostics known;
    std::optional<problem::ProgramSource> reference;
    // Loading fails, and nothing is restored, if some answers can be made only by the solution from the
    // command line.
    known.attempt([&] {
        const problem::Package own =
            problem::load_package(package.root, known, {.have_given_checker = package.has_given_checker});
        for (const problem::TestCase& test : own.problem.tests) {
            const problem::TestRecipe& recipe = own.plan.recipe_of(test.name);
            if (recipe.solution || test.answer.exists()) package.plan.tests[test.name] = recipe;
        }
        reference = own.reference;
    });
    return reference;
}

std::optional<Case> Stresser::kept_case(std::size_t index) {
    const std::lock_guard lock(mutex_);
    return index < kept_.size() ? std::optional(kept_[index]) : std::nullopt;
}

void Stresser::keep(const Case& trial) {
    constexpr Bytes max_kept = 256 * MiB;
    constexpr Bytes size_of_the_rest = 1 * KiB;
    const std::lock_guard lock(mutex_);
    if (!keeps_cases_ || kept_size_ > max_kept) return;
    kept_size_ += trial.input.size() + trial.answer.size() + size_of_the_rest;
    Case& copy = kept_.emplace_back(trial);
    // The texts are copied into memory, because each large Blob keeps a file descriptor open, and many cases
    // could use them all up.
    copy.input = Blob(std::string(trial.input.view()));
    copy.answer = Blob(std::string(trial.answer.view()));
}

std::optional<Counterexample> Stresser::try_case(const Candidate& candidate, const Case& trial,
                                                 const std::stop_token& stop, bool is_as_supplied) {
    if (is_excluded_ && is_excluded_(trial.input)) return std::nullopt;
    judge::TestRunner::Attempt attempt = oracle_.run(candidate, trial, stop);
    if (attempt.result.verdict == problem::Verdict::AC) return std::nullopt;
    if (const auto fault =
            oracle_.is_reference(candidate) ? std::nullopt : oracle_.fault_of_reference(trial, stop)) {
        if (is_as_supplied) case_generator_.blame_reference(trial, *fault, stop);
        return std::nullopt;
    }
    if (must_pass_ != nullptr && oracle_.run(*must_pass_, trial, stop).result.verdict != problem::Verdict::AC)
        return std::nullopt;
    return Counterexample{trial, std::move(attempt.result), attempt.output, count_tokens(trial.input.view())};
}

Search Stresser::search(const Candidate& candidate, Duration time, std::uint64_t max_cases,
                        judge::Observer& observer, const std::stop_token& stop) {
    const Stopwatch stopwatch;
    const std::size_t kept_before = kept_.size();
    std::atomic<std::size_t> next_kept = 0;
    std::atomic<std::uint64_t> cases = 0;
    Search search;
    within(time, stop, [&](std::stop_source& finished) {
        const auto use = [&](const Case& trial) {
            std::optional<Counterexample> found =
                try_case(candidate, trial, finished.get_token(), /*is_as_supplied=*/true);
            if (found && !oracle_.validate(trial, finished.get_token()).refusals.empty()) return;
            if (++cases >= max_cases || found) finished.request_stop();
            observer.working_on(fmt::format("{}: {}", count_of(cases, "case"), trial.origin));
            const std::lock_guard lock(mutex_);
            if (found && !search.found) search.found = std::move(found);
        };
        const auto keep_and_use = [&](const Case& trial) {
            keep(trial);
            use(trial);
        };
        parallel_for(oracle_.jobs(), oracle_.jobs(), [&](std::size_t) {
            for (std::size_t index = next_kept++; index < kept_before; index = next_kept++)
                use(*kept_case(index));
            while ((keeps_cases_ || !case_generator_.has_broken_the_reference()) &&
                   case_generator_.offer(keep_and_use, finished.get_token()))
                throw_if_cancelled(finished.get_token());
        });
    });
    search.cases = std::min<std::uint64_t>(cases, max_cases);
    search.time = stopwatch.elapsed();
    return search;
}

std::optional<Counterexample> Stresser::failing_alike(const Candidate& candidate, Case trial,
                                                      const problem::TestResult& model,
                                                      const std::stop_token& stop) {
    if (oracle_.solve(trial, stop)) return std::nullopt;
    std::optional<Counterexample> found = try_case(candidate, trial, stop);
    return found && is_same_failure(found->result, model) ? found : std::nullopt;
}

void Stresser::shrink_arguments(const Candidate& candidate, Counterexample& found,
                                const std::stop_token& stop) {
    constexpr std::size_t seeds_per_size = 8;
    constexpr std::size_t small_enough = 32;
    const auto try_numbers = [&](const std::vector<std::int64_t>& numbers) {
        std::vector<std::optional<Counterexample>> smaller(seeds_per_size);
        parallel_for(seeds_per_size, oracle_.jobs(), [&](std::size_t index) {
            problem::GeneratorCall call = *found.trial.call;
            call.arguments = with_numbers(call.arguments, numbers);
            call.seed += static_cast<std::uint32_t>(index);
            ProgramRun failure;
            const std::optional<Case> trial = oracle_.generate(call, found.trial.like, stop, failure);
            if (trial && trial->input.size() < found.trial.input.size() &&
                oracle_.validate(*trial, stop).refusals.empty())
                smaller[index] = failing_alike(candidate, *trial, found.result, stop);
        });
        const auto first = std::ranges::find_if(smaller, [](const auto& one) { return one.has_value(); });
        if (first != smaller.end()) found = std::move(**first);
        return first != smaller.end();
    };
    for (std::size_t place = 0; place < numbers_in(checked_value(found.trial.call).arguments).size();
         ++place) {
        std::vector<std::int64_t> numbers = numbers_in(checked_value(found.trial.call).arguments);
        const std::int64_t before = numbers[place];
        for (std::int64_t size = 1; size < before && found.trial.input.size() > small_enough;
             size += std::min(2 * size, before)) {
            numbers[place] = size;
            if (try_numbers(numbers)) break;
        }
    }
}

Counterexample Stresser::shrink(const Candidate& candidate, Counterexample found, Duration time,
                                judge::Observer& observer, const std::stop_token& stop) {
    const Stopwatch stopwatch;
    const std::size_t tokens_found = found.tokens_found;
    observer.working_on("trying smaller arguments");
    if (found.trial.call)
        within(time / 3, stop,
               [&](std::stop_source& finished) { shrink_arguments(candidate, found, finished.get_token()); });

    std::string input(found.trial.input.view());
    const auto case_with = [&](const std::string& text) {
        return Case{.like = found.trial.like, .input = Blob(text), .origin = found.trial.origin};
    };
    const bool is_complete =
        found.trial.has_own_answer ||
        within(time - stopwatch.elapsed(), stop, [&](std::stop_source& finished) {
            const std::stop_token token = finished.get_token();
            ShrinkOracle oracle{{}, {}, oracle_.jobs(), token};
            if (oracle_.can_validate())
                oracle.is_valid = [&](const std::string& text) {
                    return oracle_.validate(case_with(text), token).refusals.empty();
                };
            oracle.fails = [&](const std::string& text) {
                const bool fails = failing_alike(candidate, case_with(text), found.result, token).has_value();
                if (fails) observer.working_on("shrinking: " + count_of(count_tokens(text), "token"));
                return fails;
            };
            shrink_input(input, oracle);
        });
    // The smallest input is run once more, because a program that does not fail every time may have misled
    // the search.
    std::optional<Counterexample> smallest =
        input == found.trial.input.view() ? found
                                          : failing_alike(candidate, case_with(input), found.result, stop);
    Counterexample result = smallest.value_or(found);
    result.tokens_found = tokens_found;
    result.is_fully_shrunk = is_complete && smallest;
    return result;
}

}  // namespace grader::authoring
