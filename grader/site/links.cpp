#include "site/links.hpp"

#include <fmt/format.h>

#include "base/digest.hpp"
#include "base/secrets.hpp"
#include "base/text.hpp"
#include "contest/actions/accounts.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::site {
namespace {

constexpr std::chrono::days personal_link_lifetime(30);
constexpr std::size_t max_accounts_by_invitation = 20'000;
constexpr const char* spent_link = "This link has been used, has run out or was revoked. Ask for a new one.";

std::string stored_role(CourseRole role) {
    return role == CourseRole::staff ? "staff" : role == CourseRole::student ? "student" : "none";
}

CourseRole role_called(std::string_view name) {
    return name == "staff" ? CourseRole::staff : name == "student" ? CourseRole::student : CourseRole::none;
}

std::string member_prefix(const std::string& course_id) {
    return "member/" + course_id + "/";
}

/// Returns the values whose ids start with the prefix, by the rest of their ids.
std::map<std::string, std::string> values_under(const contest::ContestState& people,
                                                const std::string& prefix) {
    std::map<std::string, std::string> values;
    for (auto entry = people.imports.lower_bound(prefix);
         entry != people.imports.end() && entry->first.starts_with(prefix); ++entry)
        values[entry->first.substr(prefix.size())] = entry->second.value;
    return values;
}

Invitation invitation_from(const std::string& token, const std::string& value) {
    const std::size_t space = value.find(' ');
    return {token, value.substr(space + 1), role_called(value.substr(0, space))};
}

std::string target_of(const Invitation& invitation) {
    return invitation.course_id.empty() ? "the site"
                                        : invitation.course_id + ", as " + stored_role(invitation.role);
}

std::string password_mark(const contest::ContestState& people, const std::string& account_id) {
    const contest::Credential* credential = people.credentials.get(account_id);
    return Digest::of(credential != nullptr ? credential->password_hash : "").hex().substr(0, 12);
}

}  // namespace

std::vector<Invitation> invitations_to(const contest::ContestState& people, const std::string& course_id) {
    std::vector<Invitation> invitations;
    for (const auto& [token, value] : values_under(people, "invitation/")) {
        if (Invitation invitation = invitation_from(token, value); invitation.course_id == course_id)
            invitations.push_back(std::move(invitation));
    }
    return invitations;
}

std::optional<Invitation> find_invitation(const contest::ContestState& people, const std::string& token) {
    const contest::Import* stored = people.imports.get("invitation/" + token);
    return stored != nullptr ? std::optional(invitation_from(token, stored->value)) : std::nullopt;
}

void add_invitation(contest::Repository& people, const contest::Viewer& admin, const std::string& course_id,
                    CourseRole role) {
    const Invitation invitation{new_token().substr(0, 32), course_id, role};
    people.change([&](contest::Transaction& transaction) {
        transaction.put.emplace_back(
            contest::Import{"invitation/" + invitation.token, stored_role(role) + " " + course_id});
        transaction.note(admin.username, "made an invitation to " + target_of(invitation));
    });
}

void revoke_invitation(contest::Repository& people, const contest::Viewer& admin, const std::string& token) {
    people.change([&](contest::Transaction& transaction) {
        const std::optional<Invitation> invitation = find_invitation(transaction.state, token);
        if (!invitation) throw contest::NotFound("There is no such invitation.");
        transaction.removed.emplace_back(contest::Import{"invitation/" + token});
        transaction.note(admin.username, "revoked an invitation to " + target_of(*invitation));
    });
}

contest::Account accept_invitation(contest::Repository& people, const std::string& token,
                                   const Joiner& joiner) {
    const bool is_new = joiner.account_id.empty();
    NewPerson person;
    if (is_new)
        person = {contest::checked_name(joiner.person.username, "The username"),
                  contest::checked_name(joiner.person.name, "Your name")};
    const std::string hash =
        is_new && joiner.password ? contest::hash_of_chosen_password(*joiner.password) : "";
    contest::Account account;
    people.change([&](contest::Transaction& transaction) {
        const std::optional<Invitation> invitation = find_invitation(transaction.state, token);
        if (!invitation) throw contest::NotFound(spent_link);
        if (is_new && transaction.state.accounts.size() >= max_accounts_by_invitation)
            throw contest::Forbidden("This site takes no more accounts.");
        account = !is_new ? contest::existing(transaction.state.accounts, joiner.account_id, "account")
                  : joiner.password ? put_unconfirmed_person(transaction, person)
                                    : put_person(transaction, person);
        if (!hash.empty()) transaction.put.emplace_back(contest::Credential{account.id, hash});
        const std::string member = member_prefix(invitation->course_id) + account.id;
        const contest::Import* earlier = transaction.state.imports.get(member);
        if (invitation->role > (earlier != nullptr ? role_called(earlier->value) : CourseRole::none))
            transaction.put.emplace_back(contest::Import{member, stored_role(invitation->role)});
        if (!transaction.put.empty())
            transaction.note(account.username, "accepted an invitation to " + target_of(*invitation));
    });
    return account;
}

std::map<std::string, CourseRole> invited_members(const contest::ContestState& people,
                                                  const std::string& course_id) {
    std::map<std::string, CourseRole> members;
    for (const auto& [account_id, role] : values_under(people, member_prefix(course_id))) {
        if (people.accounts.contains(account_id)) members[account_id] = role_called(role);
    }
    return members;
}

void remove_invited_member(contest::Repository& people, const contest::Viewer& admin,
                           const std::string& course_id, const std::string& account_id) {
    people.change([&](contest::Transaction& transaction) {
        const contest::Account& account =
            contest::existing(transaction.state.accounts, account_id, "account");
        transaction.removed.emplace_back(
            contest::existing(transaction.state.imports, member_prefix(course_id) + account_id, "member"));
        transaction.note(admin.username, fmt::format("removed {} from {}", account.username, course_id));
    });
}

std::string personal_token(const contest::ContestState& people, const std::string& secret,
                           const std::string& account_id, Timestamp now) {
    return encrypt_with(secret + "/link",
                        fmt::format("{} {} {}", account_id, password_mark(people, account_id),
                                    (now + personal_link_lifetime).time_since_epoch().count()));
}

std::optional<contest::Account> account_of_personal_token(const contest::ContestState& people,
                                                          const std::string& secret, const std::string& token,
                                                          Timestamp now) {
    const Words parts = split_words(decrypt_with(secret + "/link", token).value_or(""));
    const contest::Account* account = parts.size() == 3 ? people.accounts.get(parts[0]) : nullptr;
    if (account == nullptr || parts[1] != password_mark(people, account->id) ||
        contest::parse_id(parts[2]) < now.time_since_epoch().count())
        return std::nullopt;
    return *account;
}

contest::Account use_personal_token(contest::Repository& people, const std::string& token,
                                    std::string_view password) {
    const std::string hash = contest::hash_of_chosen_password(password);
    contest::Account account;
    people.change([&](contest::Transaction& transaction) {
        const auto found =
            account_of_personal_token(transaction.state, transaction.store.secret(), token, transaction.now);
        if (!found) throw contest::NotFound(spent_link);
        account = *found;
        contest::set_password(transaction, {account.id, hash});
        transaction.note(account.username, "set their password by a personal link");
    });
    return account;
}

}  // namespace grader::site
