#include "problem/package/data_files.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace grader::problem {
namespace {

const Example* default_solution(const Package& package) {
    const Example* first = nullptr;
    for (const Example& example : package.examples) {
        // A folder of outputs makes no answers.
        if (!example.is_accepted || !example.source.is_solution) continue;
        if (example.source.paths.front().stem() == "reference") return &example;
        if (first == nullptr) first = &example;
    }
    return first;
}

void choose_reference(Package& package, const fs::path& named) {
    if (!named.empty()) {
        if (!fs::exists(named))
            throw InputError(named, "there is no such file or folder", "give the solution's source");
        package.reference = ProgramSource{.name = named,
                                          .paths = with_neighbours(named),
                                          .constants = package.constants,
                                          .is_solution = true};
    }
    for (const auto& [test, recipe] : package.plan.tests) {
        if (!package.reference) package.reference = recipe.solution;
    }
    if (const Example* fallback = default_solution(package); !package.reference && fallback != nullptr)
        package.reference = fallback->source;
}

}  // namespace

void choose_solutions(Package& package, const fs::path& named, Diagnostics& diagnostics) {
    constexpr std::size_t max_named = 10;
    const Problem& problem = package.problem;
    choose_reference(package, named);
    if (!named.empty()) package.plan.keeps_other_files = false;
    const bool can_be_solved = package.conventions.solution_makes_answers;
    std::size_t lacking = 0;
    for (const TestCase& test : problem.tests) {
        if (can_be_solved && !package.reference && test.answer.exists()) continue;
        TestRecipe& recipe = package.plan.tests[test.name];
        if (!can_be_solved) {
            recipe.solution.reset();
            recipe.answer_may_be_empty = true;
            continue;
        }
        if (!named.empty()) recipe.solution = package.reference;
        if (!recipe.provides_answer() && package.reference) {
            recipe.solution = package.reference;
            recipe.solution_is_a_guess = true;
        }
        // A test with a generator is not reported, because the generator may write the answer too.
        if (recipe.provides_answer() || recipe.generator || test.answer.exists() || ++lacking > max_named)
            continue;
        diagnostics.error(package.input_path(test), 0, "has no answer, and there is no solution to make one",
                          fmt::format("add {}, or write the answers with \"grader generate --solution FILE\"",
                                      package.answer_file(test)));
    }
    if (lacking > max_named) {
        diagnostics.error(package.data, 0, fmt::format("{} more inputs have no answer", lacking - max_named));
    }
}

}  // namespace grader::problem
