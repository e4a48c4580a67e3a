#include "contest/actions/logins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/digest.hpp"
#include "base/display.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "contest/actions/errors.hpp"
#include "contest/actions/typed_text.hpp"

namespace grader::contest {
namespace {

constexpr std::chrono::days session_lifetime(30);
constexpr std::size_t max_sessions_of_an_account = 50;
constexpr std::size_t longest_password = 1024;
/// No id from a contest's folder can look like this.
constexpr const char* first_admin_id = "_admin.made-by-grader";

std::vector<Session> sessions_of(const ContestState& state, const std::string& account_id) {
    std::vector<Session> sessions;
    for (const auto& [id, session] : state.sessions) {
        if (session.account_id == account_id) sessions.push_back(session);
    }
    return sessions;
}

std::string login_key(std::string_view username) {
    return folded(abridged(trim(username), 4 * longest_name));
}

std::string session_id_of(std::string_view token, SessionKind kind) {
    return (kind == SessionKind::api ? Digest::of_parts(std::string_view("api"), token) : Digest::of(token))
        .hex();
}

}  // namespace

bool is_current_session(const ReadView& read_view, const std::string& session_id) {
    const Session* session = read_view->sessions.get(session_id);
    return session != nullptr && read_view.now - session->time <= session_lifetime;
}

std::string hash_of_chosen_password(std::string_view password) {
    if (password.size() < shortest_password || password.size() > longest_password) {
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

Logins::Logins(Repository& repository) : repository_(repository), nobodys_hash_(hash_password(new_token())) {}

Caller Logins::identify(std::string_view token, SessionKind kind) const {
    if (token.empty()) return {};
    const std::string id = session_id_of(token, kind);
    const ReadView read_view = repository_.read();
    if (!is_current_session(read_view, id)) return {};
    const std::string& account_id = read_view->sessions.at(id).account_id;
    const Account* account = read_view->accounts.get(account_id);
    const Credential* credential = read_view->credentials.get(account_id);
    return account != nullptr && credential != nullptr ? Caller{*account, id, credential->is_one_time}
                                                       : Caller{};
}

Caller Logins::holder_of(const std::string& key) const {
    const ReadView read_view = repository_.read();
    const Account* account = read_view->account_named(key);
    const Credential* credential = account != nullptr ? read_view->credentials.get(account->id) : nullptr;
    if (credential == nullptr) return {};
    return {*account, "", credential->is_one_time, credential->password_hash};
}

std::string Logins::mark_of(std::string_view username) const {
    const std::string hash = holder_of(login_key(username)).password_hash;
    return Digest::of_parts(std::string_view("mark"), hash.empty() ? nobodys_hash_ : hash).hex();
}

std::optional<Caller> Logins::recognise(const LoginAttempt& attempt) {
    const std::string key = login_key(attempt.username);
    Caller holder = holder_of(key);
    const std::string& hash = holder.password_hash.empty() ? nobodys_hash_ : holder.password_hash;
    if (!throttle_.recalls({key, attempt.address}, Digest::of_parts(hash, attempt.password), moment_now()))
        return std::nullopt;
    return holder;
}

std::optional<Caller> Logins::verify(const LoginAttempt& attempt) {
    const std::string key = login_key(attempt.username);
    throttle_.begin_check({key, attempt.address}, moment_now());
    Caller holder = holder_of(key);
    const std::string& hash = holder.password_hash.empty() ? nobodys_hash_ : holder.password_hash;
    if (!password_matches(hash, attempt.password)) return std::nullopt;
    throttle_.accept({key, attempt.address}, Digest::of_parts(hash, attempt.password), moment_now());
    return holder;
}

Caller Logins::check_password(std::string_view username, std::string_view password,
                              const std::string& address) {
    std::optional<Caller> caller = verify({std::string(username), std::string(password), address});
    if (!caller) throw Forbidden("The username or the password is wrong.");
    return std::move(*caller);
}

std::string Logins::log_in(std::string_view username, std::string_view password, const std::string& address) {
    return begin_session(check_password(username, password, address), SessionKind::browser);
}

std::string Logins::begin_session(const Caller& caller, SessionKind kind) {
    const std::string& account_id = caller.viewer.id;
    std::string token = new_token();
    // The jury must be able to log in also when the disk is full.
    repository_.change(
        [&](Transaction& transaction) {
            const Credential* credential = transaction.state.credentials.get(account_id);
            if (credential == nullptr || credential->password_hash != caller.password_hash)
                throw Forbidden("This needs the account's current password.");
            const std::vector<Session> sessions = sessions_of(transaction.state, account_id);
            if (sessions.size() >= max_sessions_of_an_account)
                transaction.removed.emplace_back(std::ranges::min(sessions, {}, &Session::time));
            transaction.put.emplace_back(Session{session_id_of(token, kind), account_id, transaction.now});
        },
        Repository::Durability::if_possible);
    return token;
}

void Logins::log_out(const Caller& caller) {
    if (caller.session_id.empty()) return;
    repository_.change(
        [&](Transaction& transaction) { transaction.removed.emplace_back(Session{caller.session_id}); },
        Repository::Durability::if_possible);
}

std::string Logins::log_out_everywhere(const Viewer& admin, const std::string& account_id) {
    std::string username;
    repository_.change([&](Transaction& transaction) {
        username = existing(transaction.state.accounts, account_id, "account").username;
        end_sessions(transaction, account_id);
        transaction.note(admin.username, "ended the sessions and tokens of " + username);
    });
    return username;
}

void Logins::change_password(const Caller& caller, std::string_view old_password, std::string_view password,
                             const std::string& address) {
    if (!caller.must_change_password) check_password(caller.viewer.username, old_password, address);
    const std::string hash = hash_of_chosen_password(password);
    if (password_matches(holder_of(login_key(caller.viewer.username)).password_hash, password))
        throw RuleViolation("That is the password that you have now. Choose another.");
    repository_.change([&](Transaction& transaction) {
        if (!transaction.state.sessions.contains(caller.session_id))
            throw Forbidden("You are logged out. Log in again.");
        set_password(transaction, {caller.viewer.id, hash}, caller.session_id);
        transaction.note(caller.viewer.username, "changed their password");
    });
}

NewLogin Logins::reset_password(const Actor& admin, const std::string& account_id) {
    if (account_id == admin.id) throw RuleViolation("Change your own password on its page.");
    NewLogin login{"", new_password()};
    const std::string hash = hash_password(login.password);
    repository_.change([&](Transaction& transaction) {
        login.username = existing(transaction.state.accounts, account_id, "account").username;
        refuse_if_stale(transaction, admin, "account/" + account_id);
        set_password(transaction, {account_id, hash});
        transaction.note(admin.username, "reset the password of " + login.username, "account/" + account_id);
    });
    throttle_.unlock(login_key(login.username));
    return login;
}

std::optional<NewLogin> Logins::ensure_an_admin() {
    std::optional<NewLogin> login;
    repository_.change([&](Transaction& transaction) {
        const ContestState& state = transaction.state;
        const bool has_admin = std::ranges::any_of(state.credentials, [&](const auto& entry) {
            return !entry.second.is_one_time && state.accounts.at(entry.first).role == Role::admin;
        });
        const Credential* earlier = state.credentials.get(first_admin_id);
        if (earlier != nullptr && earlier->is_one_time)
            remove_account(transaction, state.accounts.at(first_admin_id));
        if (has_admin) return;
        login = {"admin", new_password()};
        for (int number = 2;; login->username = fmt::format("admin{}", number++)) {
            const Account* holder = state.account_named(login->username);
            if (holder == nullptr || holder->id == first_admin_id) break;
        }
        transaction.put.emplace_back(Account{first_admin_id, login->username, Role::admin});
        transaction.put.emplace_back(Credential{first_admin_id, hash_password(login->password), true});
    });
    return login;
}

}  // namespace grader::contest
