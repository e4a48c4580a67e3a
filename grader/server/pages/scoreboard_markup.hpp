// The scoreboard as a table, in parts that can be replaced one by one.
#pragma once

#include "contest/rules/scoreboard.hpp"
#include "jobs/problem_store.hpp"

namespace grader::server::pages {

/// The problem's label in its balloon's colour.
std::string problem_badge(const contest::ContestProblem& problem);

/// A row without its rank, which goes between the two.
struct RowMarkup {
    std::string start;
    std::string end;

    bool operator==(const RowMarkup&) const = default;
};

struct ScoreboardOptions {
    bool shows_problems = true;
    /// Whether teams and cells link to the jury's list of their submissions.
    std::string submissions_url{};
};

/// It points into the state.
class ScoreboardMarkup {
public:
    ScoreboardMarkup(jobs::ProblemStore& problem_store, const contest::ContestState& state,
                     ScoreboardOptions options);

    RowMarkup row(const contest::ScoreRow& row) const;
    /// How many have solved and tried each problem.
    std::string foot(const contest::Scoreboard& rows) const;

    /// `markup_of` is for a caller that has kept the rows' markup.
    std::string table(const contest::Scoreboard& rows,
                      const std::function<const RowMarkup&(const contest::ScoreRow&)>& markup_of) const;
    std::string table(const contest::Scoreboard& rows) const;

private:
    std::string cell(const contest::Cell& cell, const std::string& query) const;
    std::string linked(const std::string& markup, const std::string& query) const;

    jobs::ProblemStore& problem_store_;
    const contest::ContestState& state_;
    std::vector<const contest::ContestProblem*> problems_;
    bool has_scores_;
    std::string submissions_url_;
};

}  // namespace grader::server::pages
