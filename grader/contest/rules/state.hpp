// This file defines ContestState, which holds all records of a contest in memory. Source files and the
// results of single tests are only in the database.
#pragma once

#include <map>
#include <variant>

#include "contest/rules/records.hpp"

namespace grader::contest {

using Record =
    std::variant<ContestSettings, Schedule, ContestProblem, TeamGroup, Organization, Team, Account,
                 ContestSubmission, Judging, Rejudge, Clarification, Balloon, Credential, Session, Import>;

template <class Row>
struct ById : std::map<decltype(Row::id), Row> {
    /// Returns the record with this id, or null if there is none.
    const Row* get(const decltype(Row::id)& id) const {
        const auto found = this->find(id);
        return found == this->end() ? nullptr : &found->second;
    }
    Id next_id() const { return this->empty() ? 1 : this->rbegin()->first + 1; }
};

class ContestState {
public:
    ContestSettings settings;
    Schedule schedule;
    ById<ContestProblem> problems;
    ById<TeamGroup> groups;
    ById<Organization> organizations;
    ById<Team> teams;
    ById<Account> accounts;
    ById<ContestSubmission> submissions;
    ById<Judging> judgings;
    ById<Rejudge> rejudges;
    ById<Clarification> clarifications;
    ById<Balloon> balloons;
    ById<Credential> credentials;
    ById<Session> sessions;
    ById<Import> imports;

    /// Adds the record, or replaces the record of the same kind that has its id.
    void put(Record record);
    void remove(const Record& record);

    /// Returns the problems that are not withdrawn, in the contest's order.
    std::vector<const ContestProblem*> problems_in_order() const;
    std::vector<const ContestProblem*> all_problems_in_order() const;
    /// Returns whether a submission counts. Practice and submissions to a withdrawn problem do not.
    bool counts(const ContestSubmission& submission) const;
    /// Returns a team's submissions in the order of their ids.
    const std::vector<const ContestSubmission*>& submissions_of(const std::string& team_id) const;
    const std::vector<const Judging*>& judgings_of(Id submission_id) const;
    const Judging& judging_of(const ContestSubmission& submission) const;
    /// Returns the account with this username, regardless of case, or null if there is none.
    const Account* account_named(std::string_view username) const;
    /// Returns the open rejudge, or null if there is none. At most one rejudge is open at a time.
    const Rejudge* open_rejudge() const;
    /// Returns the judging that would count for the submission if the rejudge `rejudge_id` were applied.
    const Judging& judging_after(const ContestSubmission& submission, Id rejudge_id) const;

    ContestState() = default;
    ContestState(const ContestState&) = delete;
    ContestState& operator=(const ContestState&) = delete;

private:
    template <class Row>
    ById<Row>& table();

    std::map<std::string, std::vector<const ContestSubmission*>> by_team_;
    std::map<Id, std::vector<const Judging*>> by_submission_;
    std::map<std::string, std::string> by_username_;
};

}  // namespace grader::contest
