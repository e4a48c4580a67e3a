#include "authoring/test_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/package_programs.hpp"
#include "base/display.hpp"
#include "base/text.hpp"

namespace grader {
namespace {

/// What became of one test.
struct Prepared {
    std::map<std::string, PlannedFile> planned;
    Diagnostics findings;
    bool failed = false;
    /// The package's own copy is older than what it is made from.
    bool was_stale = false;
};

class TestMaker {
public:
    TestMaker(const Package& package, const DataPolicy& policy, const Tools& tools,
              const std::stop_token& stop)
        : package_(package),
          policy_(policy),
          tools_(tools),
          stop_(stop),
          programs_(package, tools),
          manifests_(Manifests::read(package.root, package.data)) {}

    bool has_work(const TestCase& test) const {
        if (!policy_.selection.selects(test) || test.is_static) return false;
        return policy_.validate || policy_.follow_plan || !test.input.exists() || !test.answer.exists() ||
               manifests_.lists(test.name + ".in") || manifests_.lists(test.name + ".ans");
    }

    void prepare(TestCase& test, Prepared& prepared) {
        static const TestRecipe none;
        const auto planned = package_.plan.tests.find(test.name);
        const TestRecipe& recipe = planned != package_.plan.tests.end() ? planned->second : none;
        try {
            supply_input(test, recipe, prepared);
            if (policy_.validate) validate(test, prepared.findings);
            supply_answer(test, recipe, prepared);
        } catch (const InputError& error) {
            // A solver that fails on an invalid input is not at fault.
            if (!prepared.findings.has_errors()) prepared.findings.add(error);
            prepared.failed = true;
        }
    }

private:
    void supply_input(TestCase& test, const TestRecipe& recipe, Prepared& prepared) {
        if (const auto given = recipe.given.find(".in"); given != recipe.given.end()) {
            supply(test.name + ".in", test.input, Digest::of(given->second), true, prepared,
                   [&] { return Blob(given->second); });
        } else if (recipe.generator) {
            supply(test.name + ".in", test.input, digest_of(*recipe.generator), true, prepared, [&] {
                const RunOutcome outcome = generate(test, recipe);
                return written_file(outcome, recipe.generator->output_file).value_or(outcome.output);
            });
        }
    }

    void supply_answer(TestCase& test, const TestRecipe& recipe, Prepared& prepared) {
        const std::string name = test.name + ".ans";
        if (const auto given = recipe.given.find(".ans"); given != recipe.given.end()) {
            supply(name, test.answer, Digest::of(given->second), true, prepared,
                   [&] { return Blob(given->second); });
        } else if (recipe.solution) {
            const Blob input = test.input.read();
            const Digest made_from =
                Digest::of_parts(input.digest(), programs_.digest(*recipe.solution), test.arguments);
            // An answer beside someone's own input is theirs too, unless we made it.
            const bool is_ours = recipe.line > 0 || manifests_.lists(name);
            supply(name, test.answer, made_from, is_ours, prepared, [&] {
                if (recipe.solution_is_a_guess) {
                    prepared.findings.warning(
                        package_.data, 0,
                        recipe.solution->name + " makes the answers that are missing or out of date",
                        "to choose another, name it as \"solution:\" in generators/generators.yaml");
                }
                return solve(test, recipe, input);
            });
        }
    }

    template <class Make>
    void supply(const std::string& name, DataFile& file, const Digest& recipe, bool is_ours,
                Prepared& prepared, Make make) {
        if (file.exists()) {
            if (!manifests_.lists(name) && !(policy_.follow_plan && is_ours)) return;
            const Digest content = Blob::read(file.path()).digest();
            const std::vector<Digest> recipes = manifests_.recipes_of(name, content);
            if (std::ranges::count(recipes, recipe) > 0) {
                prepared.planned[name] = {file, {content, recipe}};
                return;
            }
            if (recipes.empty() && !policy_.follow_plan) {
                return prepared.findings.warning(
                    file.path(), 0, "was edited after it was generated, and is used as it is",
                    "move the change into generators/, or undo it with \"grader generate --force\"");
            }
        }
        const Blob content = make();
        prepared.was_stale = prepared.was_stale || (file.exists() && file.read().view() != content.view());
        const std::optional<fs::path> cached = tools_.executor.path_of(content);
        // The copy lets go of the descriptor that a large blob holds.
        file = cached ? DataFile(*cached) : DataFile(Blob(std::string(content.view())));
        prepared.planned[name] = {file, {content.digest(), recipe}};
    }

    Digest digest_of(const GeneratorCall& call) {
        return Digest::of_parts(programs_.digest(call.program), call.arguments_for_try(0));
    }

    static std::optional<Blob> written_file(const RunOutcome& outcome, std::string_view name) {
        const Files files = unpack(outcome.files.view());
        const File* file = find_file(files, name);
        return file != nullptr ? std::optional(Blob(file->content)) : std::nullopt;
    }

    [[noreturn]] void fail(const TestCase& test, const TestRecipe& recipe, const std::string& message) const {
        const fs::path place =
            recipe.line > 0 ? package_.root / generation_plan_file : package_.input_path(test);
        throw InputError({{Severity::error, place, recipe.line, message, ""}});
    }

    RunOutcome generate(const TestCase& test, const TestRecipe& recipe) {
        const GeneratorCall& call = *recipe.generator;
        for (int attempt = 0;; ++attempt) {
            PackagePrograms::Run run =
                programs_.run(call.program, call.arguments_for_try(attempt), {}, stop_);
            if (run.outcome.result.exited_with(0)) return std::move(run.outcome);
            if (attempt + 1 == call.tries || !run.outcome.result.ended_by_itself()) {
                fail(test, recipe, fmt::format("cannot make the input of {}: {}", test.name, run.account));
            }
        }
    }

    Blob solve(const TestCase& test, const TestRecipe& recipe, const Blob& input) {
        const Problem& problem = package_.problem;
        Files files = test.files.empty() ? Files() : read_tree(test.files);
        if (!problem.input_file.empty())
            put_file(files, {problem.input_file, false, std::string(input.view())});
        const PackagePrograms::Run run =
            programs_.run(*recipe.solution, test.arguments, input, stop_, std::move(files));
        if (run.outcome.result.exited_with(0))
            return written_file(run.outcome, problem.output_file).value_or(run.outcome.output);
        fail(test, recipe, fmt::format("cannot make the answer of {}: {}", test.name, run.account));
    }

    void validate(const TestCase& test, Diagnostics& findings) {
        for (const std::string& refusal : programs_.refusals_of(test, findings, stop_).value_or(Words())) {
            findings.error(package_.input_path(test), 0, "is not valid: " + refusal);
        }
    }

    const Package& package_;
    const DataPolicy& policy_;
    const Tools& tools_;
    const std::stop_token& stop_;
    PackagePrograms programs_;
    Manifests manifests_;
};

}  // namespace

TestData prepare_test_data(const Package& package, const DataPolicy& policy, const Tools& tools,
                           Observer& observer, const std::stop_token& stop) {
    TestData data{package.problem, {}, {}};
    TestMaker maker(package, policy, tools, stop);
    std::vector<TestCase*> tests;
    for (TestCase& test : data.problem.tests) {
        if (maker.has_work(test)) tests.push_back(&test);
    }
    observer.expect(tests.size());
    std::vector<Prepared> prepared(tests.size());
    parallel_for(tests.size(), tools.executor.jobs(), [&](std::size_t index) {
        throw_if_cancelled(stop);
        observer.working_on("preparing " + tests[index]->name);
        maker.prepare(*tests[index], prepared[index]);
        observer.advance(1);
    });

    for (Prepared& test : prepared) {
        data.planned.merge(test.planned);
        for (const Diagnostic& finding : test.findings.all()) data.findings.add(finding);
    }
    if (std::ranges::any_of(prepared, &Prepared::failed)) throw InputError(data.findings.all());
    if (const auto stale = std::ranges::count(prepared, true, &Prepared::was_stale);
        stale > 0 && !policy.follow_plan) {
        data.findings.warning(package.data, 0,
                              fmt::format("is out of date for {}, so fresh data is used",
                                          count_of(static_cast<std::size_t>(stale), "test")),
                              "run \"grader generate\"");
    }
    return data;
}

}  // namespace grader
