// A contest as one viewer sees it, and the forms in which the API writes its values.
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
    /// Those that teams may use.
    const std::vector<const runner::Recipe*>& languages;
    contest::Viewer viewer{};
    /// The team's own. No feed has them, since a finished contest must not change.
    bool shows_practice = false;
};

/// "2026-10-05T21:59:00.250+00:00", which more clients read than one with "Z".
std::string absolute_time(contest::Timestamp moment);
json::value absolute_time(const std::optional<contest::Timestamp>& moment);
/// "-0:00:10.500"
std::string relative_time(contest::Milliseconds span);
/// Null for what is empty, or 0.
json::value reference_to(const std::string& id);
json::value reference_to(contest::Id id);

}  // namespace grader::server::api
