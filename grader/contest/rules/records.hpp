// What happens in a contest, as the records that it leaves.
#pragma once

#include "contest/rules/contest.hpp"

namespace grader::contest {

/// An id that counts from 1. A reference of 0 means none.
using Id = std::int64_t;

/// 0 unless it is a positive number.
Id parse_id(std::string_view text);

/// Its files are in the store.
struct ContestSubmission {
    Id id = 0;
    std::string team_id{};
    std::string problem_id{};
    std::string language{};
    std::string entry_point{};
    /// When it arrived.
    Timestamp time{};
    Milliseconds contest_time{};
    /// It came after the end, and counts for nothing.
    bool is_practice = false;
    /// The judging that counts.
    Id judging_id = 0;
    /// Tells a request that was sent twice. May be empty.
    std::string request_key{};
};

/// A group of tests, of which IOI scoring takes a team's best result.
struct ScorePart {
    std::string name;
    Rational score{};
    /// What the package gives for it, where it says.
    std::optional<Rational> worth{};
};

struct Outcome {
    problem::Verdict verdict = problem::Verdict::JE;
    /// Under ICPC scoring, what makes it a solution. A scoring problem may accept less.
    bool passed_all = false;
    Rational score{};
    std::vector<ScorePart> parts{};
    Duration longest_time{};
};

/// One judging of one submission. It exists from when it is asked for, and gets its outcome once.
struct Judging {
    Id id = 0;
    Id submission_id = 0;
    Id rejudge_id = 0;
    Timestamp asked{};
    std::optional<Timestamp> ended{};
    std::optional<Outcome> outcome{};
    /// Set for a verdict that an admin gave.
    std::string override_reason{};
    /// The digest of the problem as it was judged, once it has been.
    std::string package{};
    /// The judging that counted until this one did.
    Id replaced_id = 0;
    /// Taking a change back makes a copy of the earlier judging, because clients of the event feed take the
    /// newest one. This is the original.
    Id original_id = 0;

    /// A judge error is no result: it stays pending for everyone but the jury.
    bool has_result() const { return outcome && outcome->verdict != problem::Verdict::JE; }
};

enum class RejudgeState { open, applied, cancelled };

struct Rejudge {
    Id id = 0;
    Timestamp time{};
    /// Which submissions, in words.
    std::string description{};
    RejudgeState state = RejudgeState::open;
    /// Whether an admin has restored the results that it changed.
    bool is_taken_back = false;
};

/// A team's question, or the jury's answer or announcement.
struct Clarification {
    Id id = 0;
    Timestamp time{};
    Milliseconds contest_time{};
    /// Empty for the jury.
    std::string from_team_id{};
    /// Of the jury's; empty for everyone.
    std::string to_team_id{};
    Id reply_to_id = 0;
    std::string problem_id{};
    std::string text{};
    /// Of a question.
    bool is_answered = false;

    bool is_question() const { return !from_team_id.empty(); }
};

/// A balloon that was handed over.
struct Balloon {
    /// From balloon_id().
    std::string id;
    Timestamp time{};
};

inline std::string balloon_id(const std::string& team_id, const std::string& problem_id) {
    return team_id + "/" + problem_id;
}

struct Credential {
    /// The account's.
    std::string id;
    std::string password_hash{};
    /// It must be changed before anything else is done.
    bool is_one_time = false;
};

struct Session {
    /// The digest of its token.
    std::string id;
    std::string account_id{};
    Timestamp time{};
};

/// What the contest's folder said of something when it was last read.
struct Import {
    std::string id;
    std::string value{};
};

}  // namespace grader::contest
