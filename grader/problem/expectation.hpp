// What an example submission's label promises, and whether a judgement keeps the promise.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "problem/judgement.hpp"

namespace grader::problem {

/// The package formats know fewer verdicts, so in these sets MLE also counts as RTE, and OLE as WA.
using Verdicts = std::set<Verdict>;

/// Which way a submission's time bounds the time limit.
enum class Bound { none, lower, upper };

/// A demand on some of the tests.
struct Rule {
    /// Every test must get one of these; empty for any.
    Verdicts permitted{};
    /// Some test must get one of these; empty for no demand.
    Verdicts required{};
    /// A pattern for is_selected_by(); empty for all tests.
    std::string tests{};
    /// The least and the most that the group, or the whole submission, may score.
    std::optional<std::pair<Rational, Rational>> score{};
    /// Must be part of some test's message.
    std::string message{};
    /// Unset: by what the verdicts imply.
    std::optional<Bound> bound{};

    bool covers(const std::string& test) const;
    Bound bound_on_time_limit() const;
};

struct Expectation {
    std::vector<Rule> rules{};
    /// In the older formats a label names the final verdict. Any of these makes the rules' verdicts needless.
    Verdicts final_verdicts{};
    /// The score that it must fall short of, or for a minimum exceed.
    std::optional<Rational> best_score{};
    /// The verdicts of the groups in "secret", in order; empty for no demand.
    std::vector<Verdict> group_verdicts{};

    /// Whether this judgement settles the matter, though it stopped at a failure.
    bool is_settled_by(const Judgement& judgement) const;
};

/// The 2025-09 rule for a folder in submissions/, or one of plain meaning; nothing if the name has none.
std::optional<Rule> rule_of_folder(const std::string& name);

/// How the judgement falls short; nothing if it is as expected.
std::optional<std::string> shortfall(const Expectation& expectation, const Judgement& judgement);

}  // namespace grader::problem
