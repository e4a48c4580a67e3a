// This file enforces the size limits of generators.yaml, where `count` and `include` let a few lines stand
// for many tests.
#pragma once

#include <set>
#include <string>

#include "problem/formats/icpc/generation_plan.hpp"

namespace grader::problem {

/// Counts the tests and the memory that generators.yaml expands to. When a limit is exceeded, a method throws
/// InputError at the line of the node that it was given.
class PlanBudget {
public:
    /// Throws if the `count` values in the whole file add up to too many tests. Call this before any entry is
    /// expanded.
    static void check_tests(const Yaml& plan);
    static void check_generators(std::size_t count, const Yaml& place);

    /// Counts one test. `more` is the size of any other text that was processed for this test.
    void spend(const TestRecipe& recipe, const Yaml& place, Bytes more = 0);
    void spend(const Yaml& settings);
    /// Raises the memory limit by a copied file's size, once for each distinct file. The first copy is thus
    /// free, because the package is that large already.
    void allow_file(const std::string& path, Bytes size);
    bool is_spent() const;

private:
    void check(const Yaml& place) const;

    std::size_t tests_ = 0;
    Bytes spent_ = 0;
    Bytes allowed_ = 0;
    std::set<std::string> files_;
};

}  // namespace grader::problem
