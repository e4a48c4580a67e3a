// Rejudges, which count only once they are applied, and can be taken back.
#pragma once

#include "contest/actions/actor.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// What is left empty selects all.
struct SubmissionFilter {
    Id id = 0;
    std::string problem_id{};
    std::string team_id{};
    std::string language{};
    /// As to_string() gives it, or "pending".
    std::string verdict{};

    bool selects(const ContestState& state, const ContestSubmission& submission) const;
};

/// Leaves out overridden verdicts unless the filter names the submission, and withdrawn problems unless it
/// names the problem.
Id start_rejudge(Service& service, const Viewer& admin, const SubmissionFilter& filter);
void apply_rejudge(Repository& repository, const Actor& admin, Id id);
void cancel_rejudge(Repository& repository, ContestQueue& queue, const Actor& admin, Id id);
/// Restores the results that an applied rejudge changed, except those that have changed again since.
void take_rejudge_back(Repository& repository, const Actor& admin, Id id);

/// "open", "applied", "taken back" or "cancelled".
std::string_view rejudge_state_word(const Rejudge& rejudge);

/// It points into the state.
struct RejudgeReport {
    struct Difference {
        const ContestSubmission* submission;
        const Judging* before;
        const Judging* after;
    };

    std::size_t total = 0;
    std::size_t finished = 0;
    /// Those that ended in a judge error, and so keep their verdict.
    std::vector<Id> failed{};
    /// What an open rejudge would change, or an applied one did.
    std::vector<Difference> differences{};
};

RejudgeReport report_on_rejudge(const ContestState& state, const Rejudge& rejudge);

}  // namespace grader::contest
