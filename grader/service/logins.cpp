#include "service/logins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/digest.hpp"
#include "base/secrets.hpp"
#include "base/unicode.hpp"
#include "service/refusals.hpp"
#include "service/typed_text.hpp"

namespace grader {
namespace {

constexpr std::chrono::days session_lifetime(30);
constexpr std::size_t most_sessions_of_an_account = 50;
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
    return folded(trim(username.substr(0, 4 * longest_name)));
}

}  // namespace

std::string hash_of_chosen_password(std::string_view password) {
    if (password.size() < shortest_password || password.size() > longest_password) {
        throw Refusal(
            fmt::format("Choose a password of {} to {} characters.", shortest_password, longest_password));
    }
    return hash_password(password);
}

void end_sessions(Edit& edit, const std::string& account_id, const std::string& kept_session) {
    for (const Session& session : sessions_of(edit.state, account_id)) {
        if (session.id != kept_session) edit.removed.emplace_back(session);
    }
}

void set_password(Edit& edit, const Credential& credential, const std::string& kept_session) {
    edit.put.emplace_back(credential);
    end_sessions(edit, credential.id, kept_session);
}

void remove_account(Edit& edit, const Account& account) {
    end_sessions(edit, account.id);
    edit.removed.insert(edit.removed.end(), {Credential{account.id}, account});
}

Caller Logins::identify(std::string_view token) const {
    if (token.empty()) return {};
    const std::string id = Digest::of(token).hex();
    const Reading reading = ledger_.read();
    const Session* session = reading->sessions.get(id);
    if (session == nullptr || reading.now - session->time > session_lifetime) return {};
    const Account* account = reading->accounts.get(session->account_id);
    const Credential* credential = reading->credentials.get(session->account_id);
    return account != nullptr && credential != nullptr ? Caller{*account, id, credential->is_one_time}
                                                       : Caller{};
}

Logins::Holder Logins::holder_of(const std::string& key) const {
    const Reading reading = ledger_.read();
    const Account* account = reading->account_named(key);
    const Credential* credential = account != nullptr ? reading->credentials.get(account->id) : nullptr;
    if (credential == nullptr) return {};
    return {{*account, "", credential->is_one_time}, credential->password_hash};
}

std::string Logins::mark_of(std::string_view username) const {
    const std::string hash = holder_of(login_key(username)).password_hash;
    return hash.empty() ? new_token() : Digest::of_parts(std::string_view("mark"), hash).hex();
}

Logins::Failures& Logins::failures_of(const std::string& key, const std::string& address) {
    const Moment now = moment_now();
    if (std::chrono::abs(now - last_sweep_) >= std::chrono::seconds(1)) {
        last_sweep_ = now;
        std::erase_if(failures_, [&](const auto& entry) {
            return entry.second.count == 0 || now - entry.second.first >= login_lockout;
        });
    }
    Failures& failures = failures_.try_emplace({key, address}, Failures{0, now}).first->second;
    if (failures.count < most_login_failures) return failures;
    const auto left = std::chrono::ceil<std::chrono::minutes>(failures.first + login_lockout - now).count();
    throw TooOften(fmt::format("Too many wrong passwords. Try again in {}, or ask an admin for a new one.",
                               count_of(static_cast<std::size_t>(left), "minute")));
}

std::optional<Caller> Logins::recognise(const LoginAttempt& attempt) {
    const std::string key = login_key(attempt.username);
    const Holder holder = holder_of(key);
    const Digest offered = Digest::of_parts(holder.password_hash, attempt.password);
    const std::lock_guard lock(mutex_);
    // No hashing slows this down, so names that are made up share one count, or they would fill the memory.
    Failures& failures = failures_of(holder.password_hash.empty() ? "" : key, attempt.address);
    const auto accepted = accepted_.find(holder.caller.viewer.id);
    if (accepted != accepted_.end() && accepted->second == offered) return holder.caller;
    if (std::exchange(failures.pending, offered) != offered) ++failures.count;
    return std::nullopt;
}

std::optional<Caller> Logins::verify(const LoginAttempt& attempt) {
    // So that an unknown name takes as long as a known one.
    static const std::string nobodys_hash = hash_password(new_token());
    const std::string key = login_key(attempt.username);
    const auto [caller, hash] = holder_of(key);
    const bool is_right = password_matches(hash.empty() ? nobodys_hash : hash, attempt.password);
    const std::lock_guard lock(mutex_);
    if (!is_right) {
        if (const auto failures = failures_.find({key, attempt.address}); failures != failures_.end())
            failures->second.pending.reset();
        return std::nullopt;
    }
    failures_.erase({key, attempt.address});
    accepted_[caller.viewer.id] = Digest::of_parts(hash, attempt.password);
    return caller;
}

Viewer Logins::check_password(std::string_view username, std::string_view password,
                              const std::string& address) {
    {
        // Before the password is checked, so that tries which come all at once count too.
        const std::lock_guard lock(mutex_);
        ++failures_of(login_key(username), address).count;
    }
    const std::optional<Caller> caller = verify({std::string(username), std::string(password), address});
    if (!caller) throw Forbidden("The username or the password is wrong.");
    return caller->viewer;
}

std::string Logins::log_in(std::string_view username, std::string_view password, const std::string& address) {
    const Viewer viewer = check_password(username, password, address);
    std::string token = new_token();
    // The jury must be able to log in also when the disk is full.
    ledger_.change(
        [&](Edit& edit) {
            const std::vector<Session> sessions = sessions_of(edit.state, viewer.id);
            if (sessions.size() >= most_sessions_of_an_account)
                edit.removed.emplace_back(std::ranges::min(sessions, {}, &Session::time));
            edit.put.emplace_back(Session{Digest::of(token).hex(), viewer.id, edit.now});
        },
        Ledger::Durability::if_possible);
    return token;
}

void Logins::log_out(const Caller& caller) {
    if (caller.session_id.empty()) return;
    ledger_.change([&](Edit& edit) { edit.removed.emplace_back(Session{caller.session_id}); },
                   Ledger::Durability::if_possible);
}

void Logins::change_password(const Caller& caller, std::string_view old_password, std::string_view password,
                             const std::string& address) {
    if (!caller.must_change_password) check_password(caller.viewer.username, old_password, address);
    const std::string hash = hash_of_chosen_password(password);
    ledger_.change([&](Edit& edit) {
        if (!edit.state.sessions.contains(caller.session_id))
            throw Forbidden("You are logged out. Log in again.");
        set_password(edit, {caller.viewer.id, hash}, caller.session_id);
        edit.note(caller.viewer.username, "changed their password");
    });
}

NewLogin Logins::reset_password(const Viewer& admin, const std::string& account_id) {
    if (account_id == admin.id) throw Refusal("Change your own password on its page.");
    NewLogin login{"", new_password()};
    const std::string hash = hash_password(login.password);
    ledger_.change([&](Edit& edit) {
        login.username = existing(edit.state.accounts, account_id, "account").username;
        set_password(edit, {account_id, hash});
        edit.note(admin.username, "reset the password of " + login.username);
    });
    const std::lock_guard lock(mutex_);
    std::erase_if(failures_,
                  [&](const auto& entry) { return entry.first.first == login_key(login.username); });
    return login;
}

std::optional<NewLogin> Logins::ensure_an_admin() {
    std::optional<NewLogin> login;
    ledger_.change([&](Edit& edit) {
        const ContestState& state = edit.state;
        const bool has_admin = std::ranges::any_of(state.credentials, [&](const auto& entry) {
            return !entry.second.is_one_time && state.accounts.at(entry.first).role == Role::admin;
        });
        const Credential* earlier = state.credentials.get(first_admin_id);
        if (earlier != nullptr && earlier->is_one_time)
            remove_account(edit, state.accounts.at(first_admin_id));
        if (has_admin) return;
        login = {"admin", new_password()};
        for (int number = 2;; login->username = fmt::format("admin{}", number++)) {
            const Account* holder = state.account_named(login->username);
            if (holder == nullptr || holder->id == first_admin_id) break;
        }
        edit.put.emplace_back(Account{first_admin_id, login->username, Role::admin});
        edit.put.emplace_back(Credential{first_admin_id, hash_password(login->password), true});
    });
    return login;
}

}  // namespace grader
