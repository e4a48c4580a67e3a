#include "authoring/stress/case_generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "authoring/stress/deadline.hpp"
#include "authoring/stress/sized_arguments.hpp"
#include "authoring/test_maker.hpp"
#include "base/checked_value.hpp"

namespace grader::authoring {
namespace {

constexpr std::array<std::int64_t, 4> caps = {4, 12, 100, 2000};
constexpr Duration head_start = std::chrono::milliseconds(40);
/// Only this many of a source's first inputs are always validated. A later input is validated only if
/// something has failed.
constexpr std::uint32_t validated_tries = 2;

/// Returns the running time with which a source is charged at the start. The source with the least time goes
/// next, so a larger `size` gets a larger charge.
Duration start_for(std::int64_t size) {
    return head_start * (std::ranges::lower_bound(caps, size) - caps.begin());
}

/// Returns nothing if the input's size is known only after running a generator.
std::optional<Bytes> size_of_input(const problem::TestCase& test, const problem::TestRecipe& recipe) {
    if (recipe.given.contains(".in")) return recipe.given.at(".in").size();
    if (!test.input.exists()) return std::nullopt;
    return test.input.path().empty() ? test.input.read().size() : fs::file_size(test.input.path());
}

}  // namespace

bool CaseGenerator::Source::is_used_up() const {
    if (!call) return tries > 0;
    // A generator with retries is expected to fail for most seeds.
    return misses >= 3 * static_cast<std::uint32_t>(call->tries) && misses > tries - tries / 8;
}

CaseGenerator::CaseGenerator(Oracle& oracle, const GeneratorSettings& settings, const std::stop_token& stop)
    : oracle_(oracle), test_makers_(oracle.programs().package(), oracle.programs().context()) {
    const problem::Package& package = oracle.programs().package();
    std::size_t last = 0;
    for (std::size_t index = 0; index < package.problem.tests.size(); ++index) {
        const problem::TestCase& test = package.problem.tests[index];
        if (test.is_static || !settings.selection.selects(test)) continue;
        last = index;
        if (!settings.generators.empty()) continue;
        const bool is_seeded = package.plan.seeded_calls.contains(test.name);
        if (is_seeded) add_with_caps(package.plan.seeded_calls.at(test.name), index);
        const std::optional<Bytes> size = size_of_input(test, package.plan.recipe_of(test.name));
        // A test with a seeded generator is left out if it would have to be generated, because the same
        // generator is already tried with other seeds.
        if (settings.uses_tests && (size || !is_seeded))
            sources_.push_back(
                {.like = index, .spent = start_for(static_cast<std::int64_t>(size.value_or(MiB) / 16))});
    }
    if (settings.uses_tests) manifests_ = problem::Manifests::read(package);
    // A generator from the command line gets the last test's settings, because the last group's limits are
    // usually the widest.
    for (const problem::GeneratorCall& call : settings.generators) add_with_caps(call, last);

    std::map<std::string, const problem::ProgramSource*> by_name;
    for (Source& source : sources_) {
        if (!source.call) continue;
        source.call->seed = settings.first_seed;
        by_name[source.call->program.name] = &source.call->program;
    }
    const std::vector programs(by_name.begin(), by_name.end());
    parallel_for(programs.size(), oracle.jobs(),
                 [&](std::size_t index) { oracle.programs().program(*programs[index].second, stop); });
}

void CaseGenerator::add_with_caps(const problem::GeneratorCall& call, std::size_t like) {
    const std::vector<std::int64_t> numbers = numbers_in(call.arguments);
    const std::int64_t largest = numbers.empty() ? 0 : std::ranges::max(numbers);
    const problem::TestCase& test = oracle_.problem().tests[like];
    const auto add = [&](std::int64_t cap) {
        std::vector<std::int64_t> capped = numbers;
        for (std::int64_t& number : capped) number = std::min(number, cap);
        Source source{like, call, cap < largest, start_for(cap)};
        source.call->arguments = with_numbers(call.arguments, capped);
        problem::GeneratorCall unseeded = *source.call;
        unseeded.seed = 0;
        if (known_
                .insert(Digest::of_parts(call.program.name, unseeded.arguments_for_try(0), test.arguments,
                                         test.output_validator_arguments))
                .second)
            sources_.push_back(std::move(source));
    };
    add(largest);
    for (const std::int64_t cap : caps) {
        if (cap < largest) add(cap);
    }
}

bool CaseGenerator::offer(const std::function<void(const Case&)>& use, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    Source* next = nullptr;
    for (Source& source : sources_) {
        if (!source.is_used_up() && (next == nullptr || source.spent < next->spent)) next = &source;
    }
    if (next == nullptr) return false;
    const Source turn = *next;
    // The source with the least time goes next, so its expected time is charged in advance. Otherwise all
    // threads would take the same slow source.
    const Duration advance = turn.tries == 0 ? head_start : turn.spent / turn.tries;
    next->spent += advance;
    ++next->tries;
    lock.unlock();

    const Stopwatch stopwatch;
    const std::optional<Case> made = make(turn, stop);
    if (made) use(*made);

    lock.lock();
    next->spent += stopwatch.elapsed() - advance;
    next->misses += made ? 0 : 1;
    return true;
}

std::optional<Case> CaseGenerator::own_test(std::size_t index, const std::stop_token& stop) {
    // The test is made as for judging, because the files in data/ may be missing, or older than their
    // programs.
    problem::TestCase test = oracle_.problem().tests[index];
    const MadeTest made = make_test(test, nullptr, {}, manifests_, test_makers_, stop);
    if (made.failed) {
        const Diagnostic& failure = made.findings.all().back();
        note(Severity::warning, failure.path, failure.message);
        return std::nullopt;
    }
    return Case{.like = index, .input = test.input.read(), .answer = test.answer.read(), .origin = test.name};
}

std::optional<Case> CaseGenerator::make(const Source& source, const std::stop_token& stop) {
    if (!source.call) return own_test(source.like, stop);
    const PackagePrograms& programs = oracle_.programs();
    problem::GeneratorCall call = *source.call;
    call.seed += source.tries;
    const fs::path& generator = call.program.paths.front();
    ProgramRun failure;
    std::optional<Case> made = oracle_.generate(call, source.like, stop, failure);
    if (!made) {
        if (call.tries == 1 && !source.is_capped)
            note(Severity::warning, generator, "failed: " + programs.account_of(failure));
        return std::nullopt;
    }
    const auto is_valid = [&] {
        const std::vector<ProgramRun> refusals = oracle_.validate(*made, stop).refusals;
        if (!refusals.empty() && !source.is_capped)
            note(Severity::warning, generator,
                 fmt::format("\"{}\" makes an input that is not valid: {}", made->origin,
                             describe_refusal(programs, refusals.front())));
        return refusals.empty();
    };
    if ((source.tries < validated_tries || source.misses > 0) && !is_valid()) return std::nullopt;
    const std::optional<ProgramRun> unsolved = oracle_.solve(*made, stop);
    if (!unsolved) return made;
    if (is_valid() && (oracle_.can_validate() || !source.is_capped)) {
        const bool has_crashed = unsolved->result.ended_by_itself();
        note(has_crashed ? Severity::error : Severity::warning, unsolved->call.source->paths.front(),
             fmt::format("fails on the input of \"{}\": {}", made->origin, programs.account_of(*unsolved)));
        if (has_crashed) has_broken_the_reference_ = true;
    }
    return std::nullopt;
}

void CaseGenerator::blame_reference(const Case& trial, const problem::TestResult& fault,
                                    const std::stop_token& stop) {
    if (!oracle_.validate(trial, stop).refusals.empty()) return;
    const bool is_sure = oracle_.can_validate() && fault.verdict != problem::Verdict::TLE;
    note(is_sure ? Severity::error : Severity::warning,
         checked_value(oracle_.programs().package().reference).paths.front(),
         fmt::format("gets {} on the input of \"{}\": {}", to_string(fault.verdict), trial.origin,
                     fault.message));
    if (is_sure) has_broken_the_reference_ = true;
}

void CaseGenerator::note(Severity severity, const fs::path& path, const std::string& message) {
    const std::lock_guard lock(mutex_);
    findings_.try_emplace({path, severity}, Diagnostic{severity, path, 0, message, ""});
}

Diagnostics CaseGenerator::findings() const {
    const std::lock_guard lock(mutex_);
    Diagnostics all;
    for (const auto& [key, finding] : findings_) all.add(finding);
    return all;
}

}  // namespace grader::authoring
