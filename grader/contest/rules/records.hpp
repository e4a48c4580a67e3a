// This file has the records of what happens during a contest.
#pragma once

#include "contest/rules/contest.hpp"

namespace grader::contest {

/// Ids count from 1, so a reference of 0 means none.
using Id = std::int64_t;

/// Returns 0 unless the text is a positive number.
Id parse_id(std::string_view text);

/// The submission's files are only in the database, not in memory.
struct ContestSubmission {
    Id id = 0;
    std::string team_id{};
    std::string problem_id{};
    std::string language{};
    std::string entry_point{};
    /// The time at which the submission arrived.
    Timestamp time{};
    Milliseconds contest_time{};
    /// A practice submission arrived after the end, and affects no score.
    bool is_practice = false;
    /// The submission's current judging, that is, the judging that counts on the scoreboard.
    Id judging_id = 0;
    /// The idempotency key, by which a request that was sent twice is recognised. It may be empty.
    std::string request_key{};
};

/// A group of tests. IOI scoring counts a team's best result in each group.
struct ScorePart {
    std::string name;
    Rational score{};
    /// The group's full score, if the package states it.
    std::optional<Rational> worth{};
};

struct Outcome {
    problem::Verdict verdict = problem::Verdict::JE;
    /// Whether every test passed, which ICPC scoring requires of a solution. A scoring problem may give AC
    /// for less.
    bool passed_all = false;
    Rational score{};
    std::vector<ScorePart> parts{};
    Duration longest_time{};
};

/// One judging of one submission. The record exists from the moment the judging is requested, and gets its
/// outcome once.
struct Judging {
    Id id = 0;
    Id submission_id = 0;
    Id rejudge_id = 0;
    Timestamp asked{};
    std::optional<Timestamp> ended{};
    std::optional<Outcome> outcome{};
    /// The reason is set only for a verdict that an admin gave.
    std::string override_reason{};
    /// The digest of the package that judged the submission. It is empty until the judging ends.
    std::string package{};
    /// The submission's current judging before this judging replaced it.
    Id replaced_id = 0;
    /// The judging of which this one is a copy. Taking a change back copies the earlier judging, because
    /// clients of the event feed use the newest judging.
    Id original_id = 0;

    /// A judge error is not a result. The submission stays pending for everyone but the jury.
    bool has_result() const { return outcome && outcome->verdict != problem::Verdict::JE; }
};

enum class RejudgeState { open, applied, cancelled };

struct Rejudge {
    Id id = 0;
    Timestamp time{};
    /// A description of the chosen submissions, in words.
    std::string description{};
    RejudgeState state = RejudgeState::open;
    /// Whether an admin has restored the results that the rejudge changed.
    bool is_taken_back = false;
};

/// A team's question, or the jury's answer or announcement.
struct Clarification {
    Id id = 0;
    Timestamp time{};
    Milliseconds contest_time{};
    /// The id is empty for a message from the jury.
    std::string from_team_id{};
    /// The recipient of a message from the jury. The id is empty for a message to everyone.
    std::string to_team_id{};
    Id reply_to_id = 0;
    std::string problem_id{};
    std::string text{};
    /// Whether a question has been answered or closed.
    bool is_answered = false;

    bool is_question() const { return !from_team_id.empty(); }
};

/// A balloon that was handed over.
struct Balloon {
    /// The id comes from balloon_id().
    std::string id;
    Timestamp time{};
};

inline std::string balloon_id(const std::string& team_id, const std::string& problem_id) {
    return team_id + "/" + problem_id;
}

/// The moment at which a team started its own clock, for a window or for a virtual participation.
struct Participation {
    /// The id of the team.
    std::string id;
    Timestamp start{};
    bool is_virtual = false;
};

struct Credential {
    /// The id of the account.
    std::string id;
    std::string password_hash{};
    /// A one-time password must be changed before the account can do anything else.
    bool is_one_time = false;
};

struct Session {
    /// The digest of the session's token.
    std::string id;
    std::string account_id{};
    Timestamp time{};
};

/// A value that the contest's folder had when it was last imported.
struct Import {
    std::string id;
    std::string value{};
};

}  // namespace grader::contest
