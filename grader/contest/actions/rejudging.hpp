// This file rejudges submissions. A rejudge changes no result until it is applied, and can be undone
// afterwards.
#pragma once

#include "contest/actions/actor.hpp"
#include "contest/service.hpp"

namespace grader::contest {

/// An empty field, or an id of 0, matches every submission.
struct SubmissionFilter {
    Id id = 0;
    std::string problem_id{};
    std::string team_id{};
    std::string language{};
    /// A verdict's code, such as "WA", or "pending".
    std::string verdict{};

    bool selects(const ContestState& state, const ContestSubmission& submission) const;
};

/// Starts a rejudge. It leaves out an overridden verdict unless the filter names that submission, and a
/// withdrawn problem unless the filter names that problem or one of its submissions.
Id start_rejudge(Service& service, const Viewer& admin, const SubmissionFilter& filter);
void apply_rejudge(Repository& repository, const Actor& admin, Id id);
void cancel_rejudge(Repository& repository, ContestQueue& queue, const Actor& admin, Id id);
/// Restores the results that an applied rejudge changed, except those that have changed again since.
void take_rejudge_back(Repository& repository, const Actor& admin, Id id);

/// Returns "open", "applied", "taken back" or "cancelled".
std::string_view rejudge_state_word(const Rejudge& rejudge);

/// The report points into the state, so it must not outlive the ReadView.
struct RejudgeReport {
    struct Difference {
        const ContestSubmission* submission;
        const Judging* before;
        const Judging* after;
    };

    std::size_t total = 0;
    std::size_t finished = 0;
    /// The submissions whose rejudging ended in a judge error, and which therefore keep their verdict.
    std::vector<Id> failed{};
    /// The results that an open rejudge would change, or that an applied rejudge changed.
    std::vector<Difference> differences{};
};

RejudgeReport report_on_rejudge(const ContestState& state, const Rejudge& rejudge);

}  // namespace grader::contest
