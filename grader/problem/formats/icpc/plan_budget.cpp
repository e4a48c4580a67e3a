#include "problem/formats/icpc/plan_budget.hpp"

#include <fmt/core.h>

#include "problem/formats/icpc/plan_entries.hpp"

namespace grader::problem {
namespace {

constexpr std::size_t max_planned_tests = 100'000;
constexpr Bytes max_planned_bytes = 128 * MiB;
/// Estimates the memory that a word, a path or a YAML value takes besides its text.
constexpr Bytes bytes_per_item = 64;

[[noreturn]] void refuse_test_count(const Yaml& place) {
    place.fail(fmt::format("makes more than {} tests", max_planned_tests), "lower the counts");
}

void add_up_tests(const Yaml& folder, std::size_t& total) {
    for (const auto& [key, entry] : children_of_folder(folder)) {
        if (!is_test_entry(entry)) add_up_tests(entry, total);
        if (is_test_entry(entry)) total += counts_of(entry).size();
        if (total > max_planned_tests) refuse_test_count(key);
    }
}

Bytes size_of_settings(const Yaml& yaml) {
    Bytes size = bytes_per_item + (yaml.is_text() ? yaml.text().size() : 0);
    if (yaml.is_list()) {
        for (const Yaml& item : yaml.items()) size += size_of_settings(item);
    } else if (yaml.is_map()) {
        for (const auto& [key, value] : yaml.entries())
            size += size_of_settings(key) + size_of_settings(value);
    }
    return size;
}

}  // namespace

void PlanBudget::check_tests(const Yaml& plan) {
    std::size_t total = 0;
    add_up_tests(plan, total);
}

void PlanBudget::check_generators(std::size_t count, const Yaml& place) {
    constexpr std::size_t most = 1000;
    if (count > most)
        place.fail(fmt::format("names more than {} generators", most),
                   "merge some, and tell them apart by arguments");
}

void PlanBudget::spend(const TestRecipe& recipe, const Yaml& place, Bytes more) {
    ++tests_;
    spent_ += more + bytes_per_item * recipe.patterns.size();
    for (const auto& [ending, content] : recipe.given) spent_ += content.size();
    if (recipe.generator) {
        for (const std::string& word : recipe.generator->arguments) spent_ += bytes_per_item + word.size();
        for (const fs::path& path : recipe.generator->program.paths)
            spent_ += bytes_per_item + path.native().size();
    }
    check(place);
}

void PlanBudget::spend(const Yaml& settings) {
    spent_ += size_of_settings(settings);
    check(settings);
}

void PlanBudget::allow_file(const std::string& path, Bytes size) {
    if (files_.insert(fs::canonical(path)).second) allowed_ += size;
}

bool PlanBudget::is_spent() const {
    return tests_ > max_planned_tests || spent_ > max_planned_bytes + allowed_;
}

void PlanBudget::check(const Yaml& place) const {
    if (tests_ > max_planned_tests) refuse_test_count(place);
    if (is_spent())
        place.fail(
            "repeats more than " + format_size(max_planned_bytes) + " of text, arguments and copied files",
            "let a generator write the data");
}

}  // namespace grader::problem
