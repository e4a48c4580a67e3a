#include "server/accounts/logins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"
#include "site/people.hpp"

namespace grader::server {
namespace {

constexpr std::chrono::days session_lifetime(30);
constexpr std::size_t max_sessions_of_an_account = 50;
/// The id of the admin account that ensure_an_admin() creates. No id in a contest's folder can have this
/// form.
constexpr const char* first_admin_id = "_admin.made-by-grader";

std::string login_key(std::string_view username) {
    return folded(abridged(trim(username), 4 * contest::longest_name));
}

/// The password of an unknown username is checked against this hash, so that the check takes as long as for a
/// real account.
const std::string& nobodys_hash() {
    static const std::string hash = hash_password(new_token());
    return hash;
}

std::string session_id_of(std::string_view token, SessionKind kind) {
    return (kind == SessionKind::api ? Digest::of_parts(std::string_view("api"), token) : Digest::of(token))
        .hex();
}

}  // namespace

bool is_logged_in(const contest::ContestState& accounts, const Identity& identity) {
    if (identity.is_from_proxy) return accounts.accounts.contains(identity.account_id);
    const contest::Session* session = accounts.sessions.get(identity.session_id);
    return session != nullptr && current_time() - session->time <= session_lifetime;
}

Logins::Logins(contest::Repository& repository, std::string cookie_name)
    : repository_(repository), cookie_name_(std::move(cookie_name)) {
    nobodys_hash();
}

Identity Logins::identify_for_proxy(std::string_view username) {
    const contest::ReadView read_view = repository_.read();
    // Whoever chose this username with an invitation need not be the person whom the proxy knows by it.
    const contest::Account* account = site::confirmed_account(read_view.state, login_key(username));
    if (account == nullptr) return {};
    return {.account_id = account->id,
            .username = account->username,
            .session_id = "proxy/" + account->id,
            .issuer = this,
            .is_from_proxy = true};
}

Identity Logins::identify(std::string_view token, SessionKind kind) {
    if (token.empty()) return {};
    const std::string id = session_id_of(token, kind);
    const contest::ReadView read_view = repository_.read();
    if (!is_logged_in(read_view.state, {.session_id = id})) return {};
    const std::string& account_id = read_view->sessions.at(id).account_id;
    const contest::Account* account = read_view->accounts.get(account_id);
    const contest::Credential* credential = read_view->credentials.get(account_id);
    if (account == nullptr || credential == nullptr) return {};
    return {account_id, account->username, id, credential->is_one_time, "", this};
}

std::string Logins::current_password_hash(const Identity& identity) const {
    const contest::ReadView read_view = repository_.read();
    if (!identity.session_id.empty() && !read_view->sessions.contains(identity.session_id)) return "";
    const contest::Credential* credential = read_view->credentials.get(identity.account_id);
    return credential != nullptr ? credential->password_hash : "";
}

Identity Logins::account_named(std::string_view username) {
    const contest::ReadView read_view = repository_.read();
    const contest::Account* account = read_view->account_named(login_key(username));
    const contest::Credential* credential =
        account != nullptr ? read_view->credentials.get(account->id) : nullptr;
    if (credential == nullptr) return {};
    return {account->id, account->username, "", credential->is_one_time, credential->password_hash, this};
}

std::string Logins::device_token_of(std::string_view username) {
    const std::string hash = account_named(username).password_hash;
    return Digest::of_parts(std::string_view("mark"), hash.empty() ? nobodys_hash() : hash).hex();
}

std::optional<Identity> Logins::recognise(const LoginAttempt& attempt) {
    const std::string key = login_key(attempt.username);
    Identity holder = account_named(key);
    const std::string& hash = holder.password_hash.empty() ? nobodys_hash() : holder.password_hash;
    if (!throttle_.recalls({key, attempt.address}, Digest::of_parts(hash, attempt.password), current_time()))
        return std::nullopt;
    return holder;
}

std::optional<Identity> Logins::verify(const LoginAttempt& attempt) {
    const std::string key = login_key(attempt.username);
    throttle_.begin_check({key, attempt.address}, current_time());
    Identity holder = account_named(key);
    const std::string& hash = holder.password_hash.empty() ? nobodys_hash() : holder.password_hash;
    if (!password_matches(hash, attempt.password)) return std::nullopt;
    throttle_.accept({key, attempt.address}, Digest::of_parts(hash, attempt.password), current_time());
    return holder;
}

Identity Logins::check_password(std::string_view username, std::string_view password,
                                const std::string& address) {
    std::optional<Identity> identity = verify({std::string(username), std::string(password), address});
    if (!identity) throw contest::Forbidden("The username or the password is wrong.");
    return std::move(*identity);
}

std::string Logins::begin_session(const Identity& identity, SessionKind kind) {
    const std::string& account_id = identity.account_id;
    std::string token = new_token();
    // The jury must be able to log in even when the disk is full.
    repository_.change(
        [&](contest::Transaction& transaction) {
            const contest::Credential* credential = transaction.state.credentials.get(account_id);
            if (credential == nullptr || credential->password_hash != identity.password_hash)
                throw contest::Forbidden("This needs the account's current password.");
            const std::vector<contest::Session> sessions =
                contest::sessions_of(transaction.state, account_id);
            if (sessions.size() >= max_sessions_of_an_account)
                transaction.removed.emplace_back(std::ranges::min(sessions, {}, &contest::Session::time));
            transaction.put.emplace_back(
                contest::Session{session_id_of(token, kind), account_id, transaction.now});
        },
        contest::Repository::Durability::if_possible);
    return token;
}

void Logins::log_out(const Identity& identity) {
    if (identity.session_id.empty() || identity.is_from_proxy) return;
    repository_.change(
        [&](contest::Transaction& transaction) {
            transaction.removed.emplace_back(contest::Session{identity.session_id});
        },
        contest::Repository::Durability::if_possible);
}

std::string Logins::log_out_everywhere(const contest::Viewer& admin, const std::string& account_id) {
    std::string username;
    repository_.change([&](contest::Transaction& transaction) {
        username = contest::existing(transaction.state.accounts, account_id, "account").username;
        contest::end_sessions(transaction, account_id);
        transaction.note(admin.username, "ended the sessions and tokens of " + username);
    });
    return username;
}

void Logins::change_password(const Identity& identity, std::string_view old_password,
                             std::string_view password, const std::string& address) {
    if (!identity.must_change_password && !identity.is_from_proxy)
        check_password(identity.username, old_password, address);
    const std::string hash = contest::hash_of_chosen_password(password);
    if (password_matches(account_named(identity.username).password_hash, password))
        throw contest::RuleViolation("That is the password that you have now. Choose another.");
    repository_.change([&](contest::Transaction& transaction) {
        if (!is_logged_in(transaction.state, identity))
            throw contest::Forbidden("You are logged out. Log in again.");
        contest::set_password(transaction, {identity.account_id, hash}, identity.session_id);
        transaction.note(identity.username, "changed their password");
    });
}

contest::NewLogin Logins::reset_password(const contest::Actor& admin, const std::string& account_id) {
    if (account_id == admin.id) throw contest::RuleViolation("Change your own password on its page.");
    contest::NewLogin login{"", new_password()};
    const std::string hash = hash_password(login.password);
    repository_.change([&](contest::Transaction& transaction) {
        login.username = contest::existing(transaction.state.accounts, account_id, "account").username;
        contest::refuse_if_stale(transaction, admin, "account/" + account_id);
        contest::set_password(transaction, {account_id, hash});
        transaction.note(admin.username, "reset the password of " + login.username, "account/" + account_id);
    });
    throttle_.unlock(login_key(login.username));
    return login;
}

std::optional<contest::NewLogin> Logins::ensure_an_admin() {
    std::optional<contest::NewLogin> login;
    repository_.change([&](contest::Transaction& transaction) {
        const contest::ContestState& state = transaction.state;
        const bool has_admin = std::ranges::any_of(state.credentials, [&](const auto& entry) {
            return !entry.second.is_one_time && state.accounts.at(entry.first).role == contest::Role::admin;
        });
        const contest::Credential* earlier = state.credentials.get(first_admin_id);
        if (earlier != nullptr && earlier->is_one_time)
            contest::remove_account(transaction, state.accounts.at(first_admin_id));
        if (has_admin) return;
        login = {"admin", new_password()};
        for (int number = 2;; login->username = fmt::format("admin{}", number++)) {
            const contest::Account* holder = state.account_named(login->username);
            if (holder == nullptr || holder->id == first_admin_id) break;
        }
        transaction.put.emplace_back(contest::Account{first_admin_id, login->username, contest::Role::admin});
        transaction.put.emplace_back(
            contest::Credential{first_admin_id, hash_password(login->password), true});
    });
    return login;
}

}  // namespace grader::server
