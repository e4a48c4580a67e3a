// This file defines a contest as one viewer sees it, and the formats in which the API writes times and
// references.
#pragma once

#include "base/json.hpp"
#include "contest/database/repository.hpp"
#include "jobs/problem_store.hpp"
#include "runner/language/recipe.hpp"

namespace grader::server::api {

struct ApiView {
    const contest::Repository& repository;
    contest::Store& store;
    jobs::ProblemStore& problem_store;
    const std::vector<runner::Recipe>& recipes;
    /// The languages that teams may use.
    const std::vector<const runner::Recipe*>& languages;
    contest::Viewer viewer{};
    /// Whether a team sees its own practice submissions. A feed never has practice submissions, because a
    /// finished contest must not change.
    bool shows_practice = false;
};

/// Formats a time as "2026-10-05T21:59:00.250+00:00". The offset "+00:00" is more widely understood by
/// clients than "Z".
std::string absolute_time(Timestamp moment);
json::value absolute_time(const std::optional<Timestamp>& moment);
/// Formats a duration as "-0:00:10.500".
std::string relative_time(contest::Milliseconds span);
/// Returns the id as a JSON string, or null for an empty id or 0.
json::value reference_to(const std::string& id);
json::value reference_to(contest::Id id);

}  // namespace grader::server::api
