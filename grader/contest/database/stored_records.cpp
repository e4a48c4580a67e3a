// These names are stored. Renaming one needs a migration.
#include "base/stored_form_templates.hpp"
#include "contest/rules/state.hpp"
#include "jobs/stored_verdict.hpp"

namespace grader {

namespace contest {
BOOST_DESCRIBE_ENUM(Scoring, icpc, ioi)
BOOST_DESCRIBE_ENUM(Role, guest, team, staff, judge, admin)
BOOST_DESCRIBE_ENUM(RejudgeState, open, applied, cancelled)
BOOST_DESCRIBE_STRUCT(ContestSettings, (),
                      (id, name, formal_name, scoring, penalty, time_zone, languages, allows_registration,
                       allows_trials, allows_practice))
BOOST_DESCRIBE_STRUCT(Pause, (), (from, to))
BOOST_DESCRIBE_STRUCT(Outage, (), (from, to, is_acknowledged))
BOOST_DESCRIBE_STRUCT(Lengths, (), (duration, freeze_duration))
BOOST_DESCRIBE_STRUCT(Schedule, (),
                      (start, duration, freeze_duration, pauses, thawed, finalised, held_countdown,
                       planned_freeze, previous, outages))
BOOST_DESCRIBE_STRUCT(ContestProblem, (),
                      (id, label, name, ordinal, color, rgb, max_score, package, previous_package,
                       is_withdrawn))
BOOST_DESCRIBE_STRUCT(TeamGroup, (), (id, name))
BOOST_DESCRIBE_STRUCT(Organization, (), (id, name))
BOOST_DESCRIBE_STRUCT(Team, (), (id, name, label, organization_id, group_ids, is_hidden, is_disqualified))
BOOST_DESCRIBE_STRUCT(Account, (), (id, username, role, team_id))
BOOST_DESCRIBE_STRUCT(ContestSubmission, (),
                      (id, team_id, problem_id, language, entry_point, time, contest_time, is_practice,
                       judging_id, request_key))
BOOST_DESCRIBE_STRUCT(ScorePart, (), (name, score, worth))
BOOST_DESCRIBE_STRUCT(Outcome, (), (verdict, passed_all, score, parts, longest_time))
BOOST_DESCRIBE_STRUCT(Judging, (),
                      (id, submission_id, rejudge_id, asked, ended, outcome, override_reason, package,
                       replaced_id, original_id))
BOOST_DESCRIBE_STRUCT(Rejudge, (), (id, time, description, state, is_taken_back))
BOOST_DESCRIBE_STRUCT(Clarification, (),
                      (id, time, contest_time, from_team_id, to_team_id, reply_to_id, problem_id, text,
                       is_answered))
BOOST_DESCRIBE_STRUCT(Balloon, (), (id, time))
BOOST_DESCRIBE_STRUCT(Credential, (), (id, password_hash, is_one_time))
BOOST_DESCRIBE_STRUCT(Session, (), (id, account_id, time))
BOOST_DESCRIBE_STRUCT(Import, (), (id, value))
}  // namespace contest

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

}  // namespace grader
