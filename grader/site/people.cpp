#include "site/people.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/unicode.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::site {
namespace {

std::string unconfirmed_mark(const std::string& account_id) {
    return "unconfirmed/" + account_id;
}

contest::Account put_account(contest::Transaction& transaction, const std::string& id,
                             const NewPerson& person) {
    contest::refuse_unusable_username(transaction.state, person.username);
    const bool is_team = person.role == contest::Role::team;
    contest::Account account{id, person.username, person.role, is_team ? id : ""};
    if (is_team)
        transaction.put.emplace_back(contest::Team{
            .id = id, .name = person.name.empty() ? person.username : person.name, .is_hidden = true});
    transaction.put.emplace_back(account);
    return account;
}

}  // namespace

std::string person_id(const std::string& secret, std::string_view username) {
    return "person-" +
           Digest::of_parts(std::string_view("person"), secret, folded(username)).hex().substr(0, 20);
}

std::string name_of(const contest::ContestState& people, const contest::Account& account) {
    const contest::Team* team = people.teams.get(account.team_id);
    return team != nullptr ? team->name : account.username;
}

bool is_confirmed(const contest::ContestState& people, const contest::Account& account) {
    return !people.imports.contains(unconfirmed_mark(account.id));
}

const contest::Account* confirmed_account(const contest::ContestState& people, std::string_view username) {
    const contest::Account* account = people.account_named(username);
    return account != nullptr && is_confirmed(people, *account) ? account : nullptr;
}

contest::Account put_person(contest::Transaction& transaction, const NewPerson& person) {
    return put_account(transaction, person_id(transaction.store.secret(), person.username), person);
}

contest::Account put_unconfirmed_person(contest::Transaction& transaction, const NewPerson& person) {
    contest::Account account = put_account(transaction, contest::fresh_id("person"), person);
    transaction.put.emplace_back(contest::Import{unconfirmed_mark(account.id)});
    return account;
}

std::string add_person(contest::Repository& people, const contest::Viewer& admin, const NewPerson& typed) {
    const NewPerson person{contest::checked_name(typed.username, "The username"),
                           trim(typed.name).empty() ? "" : contest::checked_name(typed.name, "The name"),
                           typed.role};
    std::string id;
    people.change([&](contest::Transaction& transaction) {
        id = put_person(transaction, person).id;
        transaction.note(admin.username,
                         fmt::format("added the account {}, as {}", person.username, to_string(person.role)));
    });
    return id;
}

void confirm_person(contest::Repository& people, const contest::Viewer& admin,
                    const std::string& account_id) {
    people.change([&](contest::Transaction& transaction) {
        const contest::Account& account =
            contest::existing(transaction.state.accounts, account_id, "account");
        transaction.removed.emplace_back(contest::Import{unconfirmed_mark(account_id)});
        transaction.note(admin.username, "confirmed the account " + account.username);
    });
}

void remove_person(contest::Repository& people, const contest::Viewer& admin, const std::string& account_id) {
    people.change([&](contest::Transaction& transaction) {
        const contest::Account& account =
            contest::existing(transaction.state.accounts, account_id, "account");
        if (account_id == admin.id) throw contest::RuleViolation("You cannot remove your own account.");
        if (transaction.state.imports.contains("account/" + account_id))
            throw contest::RuleViolation(
                "accounts.yaml lists this account. Remove it there, and read the files again.");
        contest::remove_account(transaction, account);
        transaction.note(admin.username, "removed the account " + account.username);
    });
}

std::optional<contest::Viewer> role_in_contest(const contest::Repository& people,
                                               const std::string& account_id,
                                               const contest::Repository& contest) {
    contest::Account account;
    bool is_known = false;
    {
        const contest::ReadView read_view = people.read();
        const contest::Account* found = read_view->accounts.get(account_id);
        if (found == nullptr) return std::nullopt;
        account = *found;
        is_known = is_confirmed(read_view.state, account);
    }
    const contest::ReadView read_view = contest.read();
    // A contest's account that has a password belongs to whoever has that password, even if the site has its
    // name.
    const contest::Account* listed = is_known ? read_view->account_named(account.username) : nullptr;
    if (listed != nullptr && read_view->imports.contains("account/" + listed->id) &&
        !read_view->credentials.contains(listed->id))
        return *listed;
    const bool has_entered = account.role == contest::Role::team && read_view->accounts.contains(account.id);
    if (account.role == contest::Role::admin || read_view->settings.is_open_to_site || has_entered)
        return account;
    return std::nullopt;
}

void enter_contest(const contest::Repository& people, const contest::Viewer& viewer,
                   contest::Repository& contest) {
    if (viewer.role != contest::Role::team || contest.read()->accounts.contains(viewer.id)) return;
    const std::string name = name_of(people.read().state, viewer);
    contest.change([&](contest::Transaction& transaction) {
        const contest::ContestState& state = transaction.state;
        if (state.accounts.contains(viewer.id)) return;
        // A team that comes after the end only practises, so it is hidden from the results.
        if (!state.teams.contains(viewer.team_id))
            transaction.put.emplace_back(
                contest::Team{.id = viewer.team_id,
                              .name = name,
                              .is_hidden = state.schedule.phase(transaction.now) == contest::Phase::ended});
        // No real username has a colon, so this one cannot take the place of one of the contest's own.
        contest::Account account = viewer;
        if (state.account_named(account.username) != nullptr) account.username += ":site";
        transaction.put.emplace_back(account);
    });
}

}  // namespace grader::site
