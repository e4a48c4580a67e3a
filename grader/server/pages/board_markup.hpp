// The scoreboard as a table, in parts that can be replaced one by one.
#pragma once

#include "contest/service.hpp"

namespace grader::web {

/// The problem's label in its balloon's colour.
std::string problem_badge(const ContestProblem& problem);

/// A row without its rank, which goes between the two.
struct RowMarkup {
    std::string start;
    std::string end;

    bool operator==(const RowMarkup&) const = default;
};

struct BoardOptions {
    bool shows_problems = true;
    /// Whether teams and cells link to the jury's list of their submissions.
    bool has_links = false;
};

/// It points into the state.
class BoardMarkup {
public:
    BoardMarkup(Service& service, const ContestState& state, BoardOptions options);

    std::string head() const;
    RowMarkup row(const ScoreRow& row) const;
    /// How many have solved and tried each problem.
    std::string foot(const Scoreboard& rows) const;

    /// `markup_of` is for a caller that has kept the rows' markup.
    std::string table(const Scoreboard& rows,
                      const std::function<const RowMarkup&(const ScoreRow&)>& markup_of) const;
    std::string table(const Scoreboard& rows) const;

private:
    std::string cell(const Cell& cell, const std::string& query) const;
    std::string linked(const std::string& markup, const std::string& query) const;

    Service& service_;
    const ContestState& state_;
    std::vector<const ContestProblem*> problems_;
    bool has_scores_;
    bool has_links_;
};

}  // namespace grader::web
