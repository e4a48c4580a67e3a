// This file defines the records that a running contest adds, such as submissions, judgings and
// clarifications.
#pragma once

#include "contest/rules/contest.hpp"

namespace grader::contest {

/// Ids count from 1. A member that refers to another record holds 0 if it refers to none.
using Id = std::int64_t;

/// Returns the number in `text`, or 0 if the text is not a positive integer.
Id parse_id(std::string_view text);

/// A ContestSubmission describes a submission without its files, which Store::files_of() reads.
struct ContestSubmission {
    Id id = 0;
    std::string team_id{};
    std::string problem_id{};
    std::string language{};
    std::string entry_point{};
    /// The submission arrived at this time.
    Timestamp time{};
    Milliseconds contest_time{};
    /// A practice submission arrived after the contest's end, and counts for nothing.
    bool is_practice = false;
    /// Of the submission's judgings, the one with this id counts.
    Id judging_id = 0;
    /// The key identifies the request, so that sending it twice makes only one submission. It may be empty.
    std::string request_key{};
};

/// A ScorePart is a submission's score on one group of tests. IOI scoring adds up a team's best score on each
/// part.
struct ScorePart {
    std::string name;
    Rational score{};
    /// The worth is the most that the group can score. It is unset if the package does not say.
    std::optional<Rational> worth{};
};

struct Outcome {
    problem::Verdict verdict = problem::Verdict::JE;
    /// Under ICPC scoring, only a submission that passed all tests solves the problem. The verdict is not
    /// enough, because a scoring problem may give AC to a submission that failed some tests.
    bool passed_all = false;
    Rational score{};
    std::vector<ScorePart> parts{};
    Duration longest_time{};
};

/// A Judging is one attempt to judge a submission. The record is made when the judging is requested, and its
/// outcome is set once, when the judging ends.
struct Judging {
    Id id = 0;
    Id submission_id = 0;
    Id rejudge_id = 0;
    Timestamp asked{};
    std::optional<Timestamp> ended{};
    std::optional<Outcome> outcome{};
    /// The reason is set only if an admin gave the verdict.
    std::string override_reason{};
    /// The submission was judged against the package with this digest, which is set when the judging ends.
    std::string package{};
    /// The judging with this id counted until the present judging replaced it.
    Id replaced_id = 0;
    /// When an admin takes a change back, the earlier judging is copied, because clients of the event feed
    /// use a submission's newest judging. In such a copy, this id names the original.
    Id original_id = 0;

    /// Returns whether the judging has ended with a verdict other than JE. After a judge error, the
    /// submission stays pending for everyone but the jury.
    bool has_result() const { return outcome && outcome->verdict != problem::Verdict::JE; }
};

enum class RejudgeState { open, applied, cancelled };

struct Rejudge {
    Id id = 0;
    Timestamp time{};
    /// The description says in words which submissions are rejudged.
    std::string description{};
    RejudgeState state = RejudgeState::open;
    /// A rejudge is taken back when an admin restores the results that it changed.
    bool is_taken_back = false;
};

/// A Clarification is a team's question, or the jury's answer or announcement.
struct Clarification {
    Id id = 0;
    Timestamp time{};
    Milliseconds contest_time{};
    /// The sender is empty if the jury wrote the message.
    std::string from_team_id{};
    /// A message from the jury goes to this team, or to everyone if the id is empty.
    std::string to_team_id{};
    Id reply_to_id = 0;
    std::string problem_id{};
    std::string text{};
    /// This flag applies only to a question.
    bool is_answered = false;

    bool is_question() const { return !from_team_id.empty(); }
};

/// A Balloon records that a team has been handed its balloon for a problem.
struct Balloon {
    /// balloon_id() makes the id.
    std::string id;
    Timestamp time{};
};

inline std::string balloon_id(const std::string& team_id, const std::string& problem_id) {
    return team_id + "/" + problem_id;
}

struct Credential {
    /// The id is that of the account.
    std::string id;
    std::string password_hash{};
    /// A one-time password must be changed before the account can do anything else.
    bool is_one_time = false;
};

struct Session {
    /// The id is the digest of the session's token.
    std::string id;
    std::string account_id{};
    Timestamp time{};
};

/// An Import records what the contest's folder said about one item when the folder was last read. The id
/// names the item, as in "problem/sum" or "medals".
struct Import {
    std::string id;
    std::string value{};
};

}  // namespace grader::contest
