#include "contest/actions/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {

std::string fresh_id(std::string_view kind) {
    return fmt::format("{}-{}", kind, new_token().substr(0, 12));
}

void refuse_unusable_username(const ContestState& state, const std::string& username) {
    // HTTP Basic authentication ends the username at the first colon.
    if (contains(username, ":"))
        throw RuleViolation("A username cannot have a colon. Choose a different one.");
    if (state.account_named(username) != nullptr)
        throw RuleViolation("That username is taken. Choose a different one.");
}

std::vector<Session> sessions_of(const ContestState& state, const std::string& account_id) {
    std::vector<Session> sessions;
    for (const auto& [id, session] : state.sessions) {
        if (session.account_id == account_id) sessions.push_back(session);
    }
    return sessions;
}

std::string hash_of_chosen_password(std::string_view password) {
    constexpr std::size_t longest_password = 1024;
    // Every byte of a UTF-8 character but the first starts with the bits 10.
    const auto characters =
        static_cast<std::size_t>(std::ranges::count_if(password, [](char c) { return (c & 0xC0) != 0x80; }));
    if (characters < shortest_password || characters > longest_password || password.size() > 4 * characters) {
        throw RuleViolation(
            fmt::format("Choose a password of {} to {} characters.", shortest_password, longest_password));
    }
    return hash_password(password);
}

void end_sessions(Transaction& transaction, const std::string& account_id, const std::string& kept_session) {
    for (const Session& session : sessions_of(transaction.state, account_id)) {
        if (session.id != kept_session) transaction.removed.emplace_back(session);
    }
}

void set_password(Transaction& transaction, const Credential& credential, const std::string& kept_session) {
    transaction.put.emplace_back(credential);
    end_sessions(transaction, credential.id, kept_session);
}

void remove_account(Transaction& transaction, const Account& account) {
    end_sessions(transaction, account.id);
    transaction.removed.insert(transaction.removed.end(), {Credential{account.id}, account});
}

NewLogin add_jury_account(Repository& repository, const Viewer& admin, std::string_view username,
                          std::string_view role) {
    constexpr std::array roles = {Role::staff, Role::judge, Role::admin};
    const auto* chosen = std::ranges::find(roles, role, [](Role one) { return to_string(one); });
    if (chosen == roles.end()) throw RuleViolation("Choose the role.");
    NewLogin login{checked_name(username, "The username"), new_password()};
    const std::string hash = hash_password(login.password);
    repository.change([&](Transaction& transaction) {
        refuse_unusable_username(transaction.state, login.username);
        const Account account{fresh_id("jury"), login.username, *chosen};
        transaction.put = {account, Credential{account.id, hash}};
        transaction.note(admin.username, fmt::format("added the account {}, as {}", login.username, role));
    });
    return login;
}

bool is_added_jury_account(const ContestState& state, const Account& account) {
    return account.id.starts_with("jury-") && !state.imports.contains("account/" + account.id);
}

std::string remove_jury_account(Repository& repository, const Viewer& admin, const std::string& id) {
    std::string username;
    repository.change([&](Transaction& transaction) {
        const Account& account = existing(transaction.state.accounts, id, "account");
        if (id == admin.id) throw RuleViolation("You cannot remove your own account.");
        if (!is_added_jury_account(transaction.state, account))
            throw RuleViolation(
                "Only a jury account that was added here can be removed here. Reset its password instead.");
        username = account.username;
        remove_account(transaction, account);
        transaction.note(admin.username, "removed the account " + username);
    });
    return username;
}

}  // namespace grader::contest
