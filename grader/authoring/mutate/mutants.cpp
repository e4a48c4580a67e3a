#include "authoring/mutate/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"

namespace grader::authoring {
namespace {

const runner::Recipe& mutable_recipe_of(const runner::Submission& solution,
                                        const runner::Languages& languages) {
    const std::string code = languages.detect(solution);
    for (const runner::Recipe& recipe : languages.recipes()) {
        const auto is_source = [&](const char* name) { return recipe.is_source(name); };
        if (recipe.code == code &&
            std::ranges::any_of(std::array{"a.c", "a.cpp", "a.java", "a.py"}, is_source))
            return recipe;
    }
    throw InputError(solution.name, "is in " + code + ", which cannot be mutated",
                     "name a solution in C, C++, Java or Python");
}

}  // namespace

std::vector<Mutation> mutations_in_turn(const runner::Submission& solution,
                                        const runner::Languages& languages) {
    const runner::Recipe& recipe = mutable_recipe_of(solution, languages);
    std::map<MutationKind, std::map<Digest, Mutation>> by_kind;
    for (const File& file : solution.files) {
        const std::string stem = fs::path(file.name).stem();
        if (!recipe.is_source_or_header(file.name) || stem == "kit" || stem == "testlib") continue;
        for (Mutation& mutation : mutations_of(file, recipe.is_source("a.py")))
            by_kind[mutation.kind][Digest::of_parts(mutation.file, mutation.offset, mutation.replacement)] =
                std::move(mutation);
    }
    std::vector<Mutation> mutations;
    while (!by_kind.empty()) {
        for (auto& [kind, left] : by_kind)
            mutations.push_back(std::move(left.extract(left.begin()).mapped()));
        std::erase_if(by_kind, [](const auto& entry) { return entry.second.empty(); });
    }
    return mutations;
}

Mutant mutant_of(runner::Submission solution, const Mutation& mutation, judge::Observer& observer) {
    std::string& content = std::ranges::find(solution.files, mutation.file, &File::name)->content;
    const int line = mutation.line_in(content);
    const auto shown_line = [&] {
        return std::string(trim(split_lines(content).at(static_cast<std::size_t>(line - 1))));
    };
    observer.working_on(fmt::format("{}:{}, {}", mutation.file, line, to_string(mutation.kind)));
    const std::size_t line_start = content.rfind('\n', mutation.offset) + 1;
    Survivor survivor{mutation, line, mutation.offset - line_start + 1, shown_line(), ""};
    content = mutation.applied_to(content);
    survivor.after = shown_line();
    return {std::move(solution), std::move(survivor)};
}

void sort_survivors(MutationReport& report) {
    std::ranges::sort(report.survivors, {}, [](const Survivor& one) {
        return std::tie(one.mutation.file, one.mutation.offset, one.mutation.replacement);
    });
}

}  // namespace grader::authoring
