// This file holds a contest's state in memory, which is everything except sources and the details of
// judgings.
#pragma once

#include <map>
#include <variant>

#include "contest/rules/records.hpp"

namespace grader::contest {

using Record = std::variant<ContestSettings, Schedule, ContestProblem, TeamGroup, Organization, Team, Account,
                            ContestSubmission, Judging, Rejudge, Clarification, Balloon, Credential, Session,
                            Import, Participation>;

template <class Row>
struct ById : std::map<decltype(Row::id), Row> {
    /// Returns null if there is no such row.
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
    ById<Participation> participations;

    /// Adds the record, or replaces the record with the same id.
    void put(Record record);
    void remove(const Record& record);

    /// Returns the problems that are not withdrawn.
    std::vector<const ContestProblem*> problems_in_order() const;
    std::vector<const ContestProblem*> all_problems_in_order() const;
    /// Returns false for a practice submission, and for a submission to a withdrawn problem.
    bool counts(const ContestSubmission& submission) const;
    /// These two lists are sorted by id.
    const std::vector<const ContestSubmission*>& submissions_of(const std::string& team_id) const;
    const std::vector<const Judging*>& judgings_of(Id submission_id) const;
    const Judging& judging_of(const ContestSubmission& submission) const;
    /// Finds an account regardless of case. Returns null if there is none.
    const Account* account_named(std::string_view username) const;
    /// Returns the open rejudge, or null. At most one rejudge is open.
    const Rejudge* open_rejudge() const;
    /// Returns the judging that would count if the rejudge were applied.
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
