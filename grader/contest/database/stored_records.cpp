// This file lists the keys of a contest's records, which are the database's column names. Changing a key
// needs a migration.
#include "contest/rules/state.hpp"
#include "jobs/stored_verdict.hpp"

namespace grader {

STORED_NAMES(contest::Scoring, {T::icpc, "icpc"}, {T::ioi, "ioi"})
STORED_NAMES(contest::Role, {T::guest, "guest"}, {T::team, "team"}, {T::staff, "staff"}, {T::judge, "judge"},
             {T::admin, "admin"})
STORED_NAMES(contest::RejudgeState, {T::open, "open"}, {T::applied, "applied"}, {T::cancelled, "cancelled"})
STORED_KEYS(contest::ContestSettings, Key("id", &T::id), Key("name", &T::name),
            Key("formal_name", &T::formal_name), Key("scoring", &T::scoring), Key("penalty", &T::penalty),
            Key("time_zone", &T::time_zone), Key("languages", &T::languages),
            Key("allows_registration", &T::allows_registration), Key("allows_trials", &T::allows_trials),
            Key("allows_practice", &T::allows_practice), Key("team_window", &T::window),
            Key("allows_virtual", &T::allows_virtual), Key("shows_medals", &T::shows_medals),
            Key("is_public", &T::is_public), Key("is_open_to_site", &T::is_open_to_site))
STORED_KEYS(contest::Pause, Key("from", &T::from), Key("to", &T::to))
STORED_KEYS(contest::Outage, Key("from", &T::from), Key("to", &T::to),
            Key("is_acknowledged", &T::is_acknowledged))
STORED_KEYS(contest::Lengths, Key("duration", &T::duration), Key("freeze_duration", &T::freeze_duration))
STORED_KEYS(contest::Schedule, Key("start", &T::start), Key("duration", &T::duration),
            Key("freeze_duration", &T::freeze_duration), Key("pauses", &T::pauses), Key("thawed", &T::thawed),
            Key("finalised", &T::finalised), Key("held_countdown", &T::held_countdown),
            Key("planned_freeze", &T::planned_freeze), Key("previous", &T::previous),
            Key("outages", &T::outages))
STORED_KEYS(contest::ContestProblem, Key("id", &T::id), Key("label", &T::label), Key("name", &T::name),
            Key("ordinal", &T::ordinal), Key("color", &T::color), Key("rgb", &T::rgb),
            Key("max_score", &T::max_score), Key("package", &T::package),
            Key("previous_package", &T::previous_package), Key("is_withdrawn", &T::is_withdrawn))
STORED_KEYS(contest::TeamGroup, Key("id", &T::id), Key("name", &T::name))
STORED_KEYS(contest::Organization, Key("id", &T::id), Key("name", &T::name))
STORED_KEYS(contest::Team, Key("id", &T::id), Key("name", &T::name), Key("label", &T::label),
            Key("organization_id", &T::organization_id), Key("group_ids", &T::group_ids),
            Key("is_hidden", &T::is_hidden), Key("is_disqualified", &T::is_disqualified))
STORED_KEYS(contest::Account, Key("id", &T::id), Key("username", &T::username), Key("role", &T::role),
            Key("team_id", &T::team_id))
STORED_KEYS(contest::ContestSubmission, Key("id", &T::id), Key("team_id", &T::team_id),
            Key("problem_id", &T::problem_id), Key("language", &T::language),
            Key("entry_point", &T::entry_point), Key("time", &T::time), Key("contest_time", &T::contest_time),
            Key("is_practice", &T::is_practice), Key("judging_id", &T::judging_id),
            Key("request_key", &T::request_key))
STORED_KEYS(contest::ScorePart, Key("name", &T::name), Key("score", &T::score), Key("worth", &T::worth))
STORED_KEYS(contest::Outcome, Key("verdict", &T::verdict), Key("passed_all", &T::passed_all),
            Key("score", &T::score), Key("parts", &T::parts), Key("longest_time", &T::longest_time))
STORED_KEYS(contest::Judging, Key("id", &T::id), Key("submission_id", &T::submission_id),
            Key("rejudge_id", &T::rejudge_id), Key("asked", &T::asked), Key("ended", &T::ended),
            Key("outcome", &T::outcome), Key("override_reason", &T::override_reason),
            Key("package", &T::package), Key("replaced_id", &T::replaced_id),
            Key("original_id", &T::original_id))
STORED_KEYS(contest::Rejudge, Key("id", &T::id), Key("time", &T::time), Key("description", &T::description),
            Key("state", &T::state), Key("is_taken_back", &T::is_taken_back))
STORED_KEYS(contest::Clarification, Key("id", &T::id), Key("time", &T::time),
            Key("contest_time", &T::contest_time), Key("from_team_id", &T::from_team_id),
            Key("to_team_id", &T::to_team_id), Key("reply_to_id", &T::reply_to_id),
            Key("problem_id", &T::problem_id), Key("text", &T::text), Key("is_answered", &T::is_answered))
STORED_KEYS(contest::Balloon, Key("id", &T::id), Key("time", &T::time))
STORED_KEYS(contest::Participation, Key("id", &T::id), Key("start", &T::start),
            Key("is_virtual", &T::is_virtual))
STORED_KEYS(contest::Credential, Key("id", &T::id), Key("password_hash", &T::password_hash),
            Key("is_one_time", &T::is_one_time))
STORED_KEYS(contest::Session, Key("id", &T::id), Key("account_id", &T::account_id), Key("time", &T::time))
STORED_KEYS(contest::Import, Key("id", &T::id), Key("value", &T::value))

GRADER_STORED(contest::ContestSettings)
GRADER_STORED(contest::Schedule)
GRADER_STORED(contest::ContestProblem)
GRADER_STORED(contest::TeamGroup)
GRADER_STORED(contest::Organization)
GRADER_STORED(contest::Team)
GRADER_STORED(contest::Account)
GRADER_STORED(contest::ContestSubmission)
GRADER_STORED(contest::Judging)
GRADER_STORED(contest::Rejudge)
GRADER_STORED(contest::Clarification)
GRADER_STORED(contest::Balloon)
GRADER_STORED(contest::Credential)
GRADER_STORED(contest::Session)
GRADER_STORED(contest::Import)
GRADER_STORED(contest::Participation)

}  // namespace grader
