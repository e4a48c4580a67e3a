// This file renders the scoreboard as a table whose rows can be replaced one by one.
//
// The rows are built in C++, because a template renders them about eight times as slowly. A new team or the
// contest's start rebuilds every row, and changes to the contest wait meanwhile.
#pragma once

#include "contest/rules/scoreboard.hpp"
#include "jobs/problem_store.hpp"

namespace grader::server::pages {

/// Renders the problem's label on the colour of its balloon.
std::string problem_badge(const contest::ContestProblem& problem);

/// The markup of a row without its rank, which goes between `start` and `end`.
struct RowMarkup {
    std::string start;
    std::string end;

    bool operator==(const RowMarkup&) const = default;
};

struct ScoreboardOptions {
    bool shows_problems = true;
    /// The URL of the jury's list of submissions, to which teams and cells link. If it is empty, there are no
    /// links.
    std::string submissions_url{};
};

/// The object points into the state, so it must not outlive the ReadView.
class ScoreboardMarkup {
public:
    ScoreboardMarkup(jobs::ProblemStore& problem_store, const contest::ContestState& state,
                     ScoreboardOptions options);

    RowMarkup row(const contest::ScoreRow& row) const;
    /// Renders the footer, which says how many teams have solved and tried each problem.
    std::string foot(const contest::Scoreboard& rows) const;

    /// Renders the head and the body. `markup_of` lets a caller supply rows that it has cached.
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
