#include "contest/actions/merging.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "base/display.hpp"
#include "base/stored_form.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/schedule_change.hpp"

namespace grader::contest {
namespace {

constexpr const char* folders_name = "contest folder";

/// Returns the schedule that results from the folder's new times. Throws RuleViolation if the contest has
/// gone too far for them to apply.
Schedule rescheduled(const Transaction& transaction, const Schedule& wanted) {
    Schedule schedule = transaction.state.schedule;
    const Phase phase = schedule.phase(transaction.now);
    if (wanted != schedule) refuse_if_finalised(transaction.state);
    if (phase == Phase::before || (wanted.start != schedule.start && transaction.state.submissions.empty()))
        return {wanted.start, wanted.duration, std::min(wanted.freeze_duration, wanted.duration)};
    if (wanted.start != schedule.start) throw RuleViolation(too_late_for_a_new_start);
    if (wanted == schedule) return schedule;
    if (phase == Phase::ended) throw RuleViolation("The contest has ended, and only an admin can extend it.");
    if (wanted.duration != schedule.duration) schedule.set_duration(wanted.duration, transaction.now);
    if (wanted.freeze_duration != transaction.state.schedule.freeze_duration)
        schedule.set_freeze_duration(wanted.freeze_duration, transaction.now);
    return schedule;
}

class Merge {
public:
    Merge(Transaction& transaction, const ContestFolder& folder, Diagnostics& diagnostics)
        : transaction_(transaction), state_(transaction.state), folder_(folder), diagnostics_(diagnostics) {}

    template <class Row>
    void add(const char* kind, const ById<Row>& table, const Row& listed) {
        if (const auto row = merged(kind + listed.id, listed, table.get(listed.id)))
            take(kind + listed.id, listed, *row);
    }

    void add_settings() {
        const ContestSettings& old = state_.settings;
        const auto settings = merged("settings", folder_.settings, old.id.empty() ? nullptr : &old);
        if (!settings) return;
        if (settings->scoring != old.scoring || settings->penalty != old.penalty) {
            refuse_if_final("the scoring");
            if (!state_.submissions.empty())
                warn("has a new scoring or penalty, by which all teams are now ranked");
        }
        take("settings", folder_.settings, *settings);
    }

    void add_medals() {
        if (folder_.medals == medals_of(state_)) return;
        const Import record = medals_record(folder_.medals);
        transaction_.put.emplace_back(record);
        if (!state_.settings.id.empty()) transaction_.note(folders_name, "set the medals to " + record.value);
    }

    void add_schedule() {
        Schedule listed = folder_.schedule;
        // "start_time: now" is remembered as the Unix epoch. The real time would differ at each import, and
        // would look like a new start after every restart.
        if (folder_.starts_when_served) listed.start = Timestamp();
        std::optional<Schedule> wanted = merged("schedule", listed, &state_.schedule);
        if (!wanted) return;
        if (wanted->start == Timestamp()) wanted->start = transaction_.now;
        try {
            const Schedule schedule = rescheduled(transaction_, *wanted);
            refuse_if_archived(transaction_, schedule);
            take("schedule", listed, schedule);
        } catch (const RuleViolation& refusal) {
            warn(std::string("has new times, which are not used. ") + refusal.what());
        }
    }

    void add_problem(const ContestProblem& listed, const std::optional<PreparedProblem>& prepared) {
        const ContestProblem* current = state_.problems.get(listed.id);
        if (current == nullptr) refuse_if_final("the problems");
        std::optional<ContestProblem> problem = merged("problem/" + listed.id, listed, current);
        if (problem && current != nullptr) {
            // The folder knows nothing of these fields, and it may list a problem that an admin has added.
            problem->package = current->package;
            problem->max_score = current->max_score;
            problem->previous_package = current->previous_package;
            problem->is_withdrawn = current->is_withdrawn;
        }
        for (const auto& [id, other] : state_.problems) {
            if (id != listed.id && other.label == listed.label && !state_.imports.contains("problem/" + id))
                refuse(fmt::format("gives {} the label of {}, which an admin has added", in_quotes(listed.id),
                                   in_quotes(id)),
                       "give it another label");
        }
        if (prepared) {
            // merged() returns nothing only for a problem that exists already.
            if (!problem) problem = state_.problems.at(listed.id);
            problem->package = prepared->problem.package;
            problem->max_score = prepared->problem.max_score;
            transaction_.put.emplace_back(Import{package_import_id(listed.id), prepared->fingerprint});
        }
        if (problem) take("problem/" + listed.id, listed, *problem);
    }

    void add_team(const Team& listed) {
        const Team* old = state_.teams.get(listed.id);
        const std::optional<Team> team = merged("team/" + listed.id, listed, old);
        if (!team) return;
        if (team->is_ranked() != (old != nullptr && old->is_ranked()))
            refuse_if_final("which teams are ranked");
        if (old != nullptr && !std::ranges::is_permutation(old->group_ids, team->group_ids))
            refuse_if_final("the groups of " + in_quotes(old->name));
        if (old != nullptr && old->name != team->name && !state_.submissions_of(old->id).empty())
            warn(fmt::format("renames {}, which has submissions, to {}", in_quotes(old->name),
                             in_quotes(team->name)));
        take("team/" + listed.id, listed, *team);
    }

    void add_account(const Account& account) {
        const Account* holder = state_.account_named(account.username);
        if (holder != nullptr && holder->id != account.id &&
            !state_.imports.contains("account/" + holder->id)) {
            // An admin account in the folder replaces the account that the first start created.
            if (holder->role != Role::admin ||
                (account.role != Role::admin && !state_.credentials.at(holder->id).is_one_time))
                refuse(fmt::format("has the username {}, which was taken in the contest",
                                   in_quotes(account.username)),
                       "give that account another");
            remove_account(transaction_, *holder);
        } else if (holder != nullptr && holder->team_id != account.team_id &&
                   !(state_.submissions_of(holder->team_id).empty() &&
                     state_.submissions_of(account.team_id).empty())) {
            refuse(fmt::format("moves {} from the team {} to {}, and one of them has submissions",
                               in_quotes(account.username), in_quotes(holder->team_id),
                               in_quotes(account.team_id)),
                   "keep each team's id as it was");
        }
        const Account* old = state_.accounts.get(account.id);
        if (old != nullptr && *old != account) end_sessions(transaction_, account.id);
        add("account/", state_.accounts, account);
    }

    void drop_all_unlisted() {
        drop_unlisted("account/", state_.accounts, [&](const Account& account) {
            remove_account(transaction_, account);
            transaction_.removed.emplace_back(Import{"password/" + account.id});
            return true;
        });
        drop_unlisted("team/", state_.teams, [&](const Team& team) {
            return remove_unused(team, &ContestSubmission::team_id, &Clarification::from_team_id,
                                 &Clarification::to_team_id);
        });
        drop_unlisted("problem/", state_.problems, [&](const ContestProblem& problem) {
            if (remove_unused(problem, &ContestSubmission::problem_id, &Clarification::problem_id))
                return true;
            if (std::ranges::count(folder_.problems, problem.label,
                                   [](const ListedProblem& one) { return one.problem.label; }) > 0)
                refuse(fmt::format("gives the label of {}, which is in use, to another problem",
                                   in_quotes(problem.id)),
                       "list that problem again, under its old id");
            return false;
        });
        const std::set<std::string> used_groups = groups_in_use();
        drop_unlisted("group/", state_.groups, [&](const TeamGroup& group) {
            const bool is_used = used_groups.contains(group.id);
            if (!is_used) transaction_.removed.emplace_back(group);
            return !is_used;
        });
    }

private:
    /// Applies to the current row each field that has changed in the folder since the last import. Returns
    /// nothing if no field has changed.
    template <class Row>
    std::optional<Row> merged(const std::string& import_id, const Row& listed, const Row* current) {
        seen_.insert(import_id);
        const boost::json::value form = stored_form(listed);
        const std::string before = imported_value(state_, import_id);
        if (before.empty() || current == nullptr) return listed;
        // Reading and writing the old value fills in the fields that an earlier release did not store.
        boost::json::value old = stored_form(from_stored_form<Row>(parse_stored(before)));
        if (old == form) return std::nullopt;
        boost::json::value result = stored_form(*current);
        for (const auto& field : form.as_object()) {
            if (old.as_object()[field.key()] == field.value()) continue;
            result.as_object()[field.key()] = field.value();
            changes_[import_id].push_back(std::string(field.key()) + " " +
                                          boost::json::serialize(field.value()));
        }
        return from_stored_form<Row>(result);
    }

    template <class Row>
    void take(const std::string& import_id, const Row& listed, const Row& row) {
        transaction_.put.insert(transaction_.put.end(),
                                {Import{import_id, boost::json::serialize(stored_form(listed))}, row});
        if (state_.settings.id.empty()) return;
        const std::string fields = join(changes_[import_id], ", ");
        transaction_.note(
            folders_name,
            fields.empty() ? "set " + import_id : fmt::format("changed {}: {}", import_id, fields),
            import_id);
    }

    /// Returns the groups that teams will be in after this transaction.
    std::set<std::string> groups_in_use() const {
        std::map<std::string, const Team*> teams;
        for (const auto& [id, team] : state_.teams) teams[id] = &team;
        for (const Record& record : transaction_.put) {
            if (const Team* changed = std::get_if<Team>(&record)) teams[changed->id] = changed;
        }
        std::set<std::string> ids;
        for (const auto& [id, team] : teams) ids.insert(team->group_ids.begin(), team->group_ids.end());
        return ids;
    }

    template <class Row, class... InMessage>
    bool remove_unused(const Row& row, std::string ContestSubmission::* in_submission,
                       InMessage... in_message) {
        const bool is_used =
            state_.schedule.finalised ||
            std::ranges::any_of(state_.submissions,
                                [&](const auto& entry) { return entry.second.*in_submission == row.id; }) ||
            std::ranges::any_of(state_.clarifications, [&](const auto& entry) {
                return ((entry.second.*in_message == row.id) || ...);
            });
        if (!is_used) transaction_.removed.emplace_back(row);
        return !is_used;
    }

    /// Removes the rows that came from the folder and are missing from it, unless something refers to them.
    template <class Row, class Remove>
    void drop_unlisted(const char* kind, const ById<Row>& table, Remove try_to_remove) {
        for (const auto& [id, row] : table) {
            if (seen_.contains(kind + id) || !state_.imports.contains(kind + id)) continue;
            if (try_to_remove(row)) {
                transaction_.removed.emplace_back(Import{kind + id});
                transaction_.note(folders_name, fmt::format("removed {}{}", kind, id));
            } else {
                warn(fmt::format("no longer has {}{}, which is in use and so stays", kind, id));
            }
        }
    }

    void warn(std::string message) { diagnostics_.warning(folder_.path, 0, std::move(message)); }

    [[noreturn]] void refuse(std::string message, std::string hint) const {
        throw InputError(folder_.path, std::move(message), std::move(hint));
    }

    void refuse_if_final(const std::string& what) const {
        if (state_.schedule.finalised)
            refuse("changes " + what + ", though the results are final", "take that back");
    }

    Transaction& transaction_;
    const ContestState& state_;
    const ContestFolder& folder_;
    Diagnostics& diagnostics_;
    std::set<std::string> seen_;
    std::map<std::string, std::vector<std::string>> changes_;
};

}  // namespace

std::string imported_value(const ContestState& state, const std::string& id) {
    const Import* import = state.imports.get(id);
    return import != nullptr ? import->value : "";
}

void merge_folder(Transaction& transaction, const ContestFolder& folder,
                  std::span<const std::optional<PreparedProblem>> prepared, Diagnostics& diagnostics) {
    Merge merge(transaction, folder, diagnostics);
    merge.add_settings();
    merge.add_medals();
    merge.add_schedule();
    for (std::size_t index = 0; index < prepared.size(); ++index)
        merge.add_problem(folder.problems[index].problem, prepared[index]);
    for (const TeamGroup& group : folder.groups) merge.add("group/", transaction.state.groups, group);
    for (const Organization& one : folder.organizations)
        merge.add("organization/", transaction.state.organizations, one);
    for (const Team& team : folder.teams) merge.add_team(team);
    for (const ListedAccount& listed : folder.accounts) merge.add_account(listed.account);
    merge.drop_all_unlisted();
    if (transaction.state.settings.id.empty()) transaction.note(folders_name, "set the contest up");
}

}  // namespace grader::contest
