// This file defines what an example submission's label (such as the folder wrong_answer/) promises, and
// checks a judgement against the label.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "problem/judgement.hpp"

namespace grader::problem {

/// The package formats know fewer verdicts than grader, so in these sets MLE also counts as RTE, and OLE as
/// WA.
using Verdicts = std::set<Verdict>;

/// Says whether a submission's time is a lower or an upper bound for the time limit.
enum class Bound { none, lower, upper };

/// States what a submission must get on some of the tests.
struct Rule {
    /// Every test must get one of these verdicts. An empty set permits any verdict.
    Verdicts permitted{};
    /// Some test must get one of these verdicts. An empty set requires nothing.
    Verdicts required{};
    /// Selects the tests by a pattern for is_selected_by(). An empty pattern selects all tests.
    std::string tests{};
    /// Holds the least and the most that the selected group may score. If `tests` is empty, the range is for
    /// the whole submission.
    std::optional<std::pair<Rational, Rational>> score{};
    /// This text must occur in some test's message.
    std::string message{};
    /// If the bound is unset, bound_on_time_limit() derives it from `permitted` and `required`.
    std::optional<Bound> bound{};
    /// Whether the score must lie strictly between the ends of the range.
    bool is_partial = false;

    bool covers(const std::string& test) const;
    bool requires_verdict(Verdict verdict) const;
    Bound bound_on_time_limit() const;
};

struct Expectation {
    std::vector<Rule> rules{};
    /// In the older formats a label names the final verdict. If the submission gets one of these final
    /// verdicts, the verdicts in the rules are not checked.
    Verdicts final_verdicts{};
    /// The submission must not reach this score, which is the problem's maximum, or its minimum if lower is
    /// better.
    std::optional<Rational> best_score{};
    /// Lists the verdicts that the groups in "secret" must get, in order. An empty list requires nothing.
    std::vector<Verdict> group_verdicts{};
    /// If this is false, the rules are checked only on the tests that judging needs, and on as many more as
    /// it takes to find each required verdict. That spares a slow solution hundreds of timeouts.
    bool needs_every_test = true;

    /// Returns whether a judgement that stopped at its first failure is enough to check the expectation.
    bool is_settled_by(const Judgement& judgement) const;
};

/// Returns the rule for a folder in submissions/, as the ICPC 2025-09 format defines it. A few more names,
/// such as "compile_error", get their obvious meaning. Returns nothing for other names.
std::optional<Rule> rule_of_folder(const std::string& name);

/// Returns how the judgement falls short of the expectation, or nothing if it is as expected.
std::optional<std::string> shortfall(const Expectation& expectation, const Judgement& judgement);

}  // namespace grader::problem
