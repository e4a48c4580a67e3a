// What an example submission's label promises, and whether a judgement keeps the promise.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "model/judgement.hpp"

namespace grader {

/// The package format knows fewer verdicts, so MLE also counts as RTE, and OLE as WA.
struct Expectation {
    /// Every test must get one of these; empty for any.
    std::set<Verdict> permitted{};
    /// Some test must get one of these; empty for no demand.
    std::set<Verdict> required{};
};

/// For a folder in submissions/; nothing if its name has no meaning.
std::optional<Expectation> expectation_of_folder(const std::string& name);

/// How the judgement falls short; nothing if it is as expected.
std::optional<std::string> shortfall(const Expectation& expectation, const Judgement& judgement);

}  // namespace grader
