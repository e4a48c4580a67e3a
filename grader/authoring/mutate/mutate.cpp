#include "authoring/mutate/mutate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "authoring/mutate/mutants.hpp"
#include "authoring/stress/deadline.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace grader::authoring {
namespace {

using namespace std::chrono_literals;

/// These are the time that is set aside for stress-testing each mutant that passes every test, and the most
/// time that such a mutant gets.
constexpr Duration time_per_survivor = 1500ms;
constexpr Duration max_time_per_survivor = 5s;

class MutationRun {
public:
    MutationRun(const problem::Package& package, runner::Submission solution,
                const judge::JudgeContext& context, judge::Observer& observer, const std::stop_token& stop)
        : problem_(package.problem),
          context_(context),
          observer_(observer),
          stop_(stop),
          solution_(std::move(solution)),
          oracle_(package, context, stop) {
        for (File& file : solution_.files) file.content = decode_unicode(file.content);
    }

    MutationReport run(const GeneratorSettings& settings, Duration time) {
        const std::vector<Mutation> mutations = mutations_in_turn(solution_, context_.languages);
        report_.possible = mutations.size();
        judge_original(settings.selection);
        original_ = oracle_.build(solution_, stop_);
        CaseGenerator case_generator(oracle_, settings, stop_);

        const Stopwatch stopwatch;
        observer_.expect(mutations.size());
        within(time, stop_, [&](std::stop_source& finished) {
            parallel_for(mutations.size(), oracle_.jobs(), [&](std::size_t index) {
                const std::size_t survivors = try_mutant(mutations[index], finished.get_token());
                if (!case_generator.is_empty() && stopwatch.elapsed() + time_per_survivor * survivors > time)
                    finished.request_stop();
                observer_.advance(1);
            });
        });
        observer_.advance(mutations.size() - report_.tried());
        if (!case_generator.is_empty()) stress_survivors(case_generator, time - stopwatch.elapsed());
        report_.findings = case_generator.findings();
        sort_survivors(report_);
        return std::move(report_);
    }

private:
    struct KnownTest {
        problem::TestResult original;
        std::size_t catches = 0;
    };

    void judge_original(const judge::Policy& selection) {
        const problem::Judgement judgement =
            judge::judge_all(problem_, {solution_},
                             {judge::Policy{.all_tests = true, .only = selection.only}}, context_, observer_,
                             stop_)
                .front();
        if (judgement.has_judge_error()) throw std::runtime_error(judgement.message);
        // The mutants run in the language that the solution was judged in. If the solution needs PyPy, all
        // mutants would be too slow under CPython.
        solution_.language = judgement.language;
        for (const problem::TestResult& test : judgement.tests) {
            if (test.verdict != problem::Verdict::AC)
                throw InputError(
                    solution_.name,
                    fmt::format("gets {} on {} even without a fault", to_string(test.verdict), test.name),
                    "name an accepted solution");
            if (!problem_.tests[test.index].is_static) tests_.push_back({test});
        }
    }

    /// Returns the order in which to try the tests. Quick tests that have caught many mutants come first.
    std::vector<std::size_t> test_order() {
        const std::lock_guard lock(mutex_);
        std::vector<std::size_t> order(tests_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t index) {
            return to_seconds(tests_[index].original.cpu + 1ms) /
                   static_cast<double>(1 + tests_[index].catches);
        });
        return order;
    }

    /// Returns a test that the mutant fails, or on which it scores worse than the original.
    std::optional<std::size_t> catching_test(const Candidate& mutant, const std::stop_token& stop) {
        for (const std::size_t index : test_order()) {
            const problem::TestResult& original = tests_[index].original;
            const problem::TestCase& test = problem_.tests[original.index];
            const problem::TestResult result =
                oracle_.run(mutant, {original.index, test.input.read(), test.answer.read()}, stop).result;
            const bool is_worse = oracle_.programs().package().minimises ? result.score > original.score
                                                                         : result.score < original.score;
            if (result.verdict != problem::Verdict::AC || is_worse) return index;
        }
        return std::nullopt;
    }

    /// Builds and tests one mutant. Returns how many mutants have survived so far.
    std::size_t try_mutant(const Mutation& mutation, const std::stop_token& stop) {
        auto [source, survivor] = mutant_of(solution_, mutation, observer_);
        source.language = original_.submission.language;
        const runner::Build build =
            judge::build_submission(problem_, source, runner::KeptBuilds::none, context_.languages, stop);
        const bool differs =
            build.program && build.program->files.digest() != original_.program.files.digest();
        const std::optional<std::size_t> catcher =
            differs ? catching_test({source, *build.program}, stop) : std::nullopt;
        const std::lock_guard lock(mutex_);
        if (catcher) {
            ++report_.caught;
            ++tests_[*catcher].catches;
        } else if (differs) {
            report_.survivors.push_back(std::move(survivor));
            mutants_.push_back({source, *build.program});
            // The files are copied into memory, because each large Blob keeps a file descriptor open, and
            // many survivors could use them all up.
            mutants_.back().program.files = Blob(std::string(build.program->files.view()));
        } else {
            ++(build.program ? report_.identical : report_.not_compiling);
        }
        return report_.survivors.size();
    }

    void stress_survivors(CaseGenerator& case_generator, Duration time) {
        const Stopwatch stopwatch;
        Stresser stresser(oracle_, case_generator, /*keeps_cases=*/true);
        stresser.require_passing(original_);
        std::vector<Case> holes;
        observer_.expect(mutants_.size());
        for (std::size_t index = 0; index < mutants_.size(); ++index) {
            Survivor& survivor = report_.survivors[index];
            // The inputs found so far are tried first, because one input often exposes several survivors.
            for (auto hole = holes.begin(); hole != holes.end() && !survivor.exposed_by; ++hole)
                survivor.exposed_by = stresser.try_case(mutants_[index], *hole, stop_);
            const Duration left = (time - stopwatch.elapsed()) / static_cast<int>(mutants_.size() - index);
            const Duration share = std::clamp<Duration>(left, time_per_survivor / 3, max_time_per_survivor);
            const Search search = survivor.exposed_by
                                      ? Search()
                                      : stresser.search(mutants_[index], share, UINT64_MAX, observer_, stop_);
            survivor.cases = search.cases;
            if (search.found) {
                survivor.exposed_by =
                    stresser.shrink(mutants_[index], *search.found, 2 * share, observer_, stop_);
                holes.push_back(survivor.exposed_by->trial);
            }
            observer_.advance(1);
        }
    }

    const problem::Problem& problem_;
    const judge::JudgeContext& context_;
    judge::Observer& observer_;
    const std::stop_token& stop_;
    runner::Submission solution_;
    Oracle oracle_;
    Candidate original_;
    std::mutex mutex_;
    std::vector<KnownTest> tests_;
    /// Holds the built mutant of each survivor.
    std::vector<Candidate> mutants_;
    MutationReport report_;
};

}  // namespace

MutationReport mutate(const problem::Package& package, const runner::Submission& solution,
                      const GeneratorSettings& settings, Duration time, const judge::JudgeContext& context,
                      judge::Observer& observer, const std::stop_token& stop) {
    return MutationRun(package, solution, context, observer, stop).run(settings, time);
}

}  // namespace grader::authoring
