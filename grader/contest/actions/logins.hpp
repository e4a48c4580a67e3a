// Passwords and sessions. Whatever hashes a password takes some tens of milliseconds.
#pragma once

#include "base/digest.hpp"
#include "contest/actions/actor.hpp"
#include "contest/actions/login_throttle.hpp"
#include "contest/database/repository.hpp"

namespace grader::contest {

inline constexpr std::size_t shortest_password = 8;

struct Caller {
    Viewer viewer{};
    /// Empty for a guest, and for a client that sends its password with each request.
    std::string session_id{};
    bool must_change_password = false;
    /// The hash that the caller's password was checked against. Empty for a caller who showed a token.
    std::string password_hash{};
};

struct NewLogin {
    std::string username;
    std::string password;
};

/// A username and a password, as a client sent them.
struct LoginAttempt {
    std::string username;
    std::string password;
    std::string address;
};

/// A browser's cookie is no API token, and an API token opens no page.
enum class SessionKind { browser, api };

/// A username that no account has gets the same answers as one that an account has, after the same work.
class Logins {
public:
    explicit Logins(Repository& repository);

    /// A guest, for a token that is unknown or has run out.
    Caller identify(std::string_view token, SessionKind kind = SessionKind::browser) const;

    /// For a browser that has logged in under this name. One that shows it again is given as `address`, so
    /// that others at its address cannot lock it out.
    std::string mark_of(std::string_view username) const;

    /// Answers at once for a password that verify() has lately accepted from this address. Otherwise verify()
    /// must follow. Throws TooOften.
    std::optional<Caller> recognise(const LoginAttempt& attempt);
    /// Nothing if the username or the password is wrong. Throws TooOften.
    std::optional<Caller> verify(const LoginAttempt& attempt);
    /// Gives the token of a new browser session. Throws Forbidden or TooOften.
    std::string log_in(std::string_view username, std::string_view password, const std::string& address);
    /// Gives the token of a new session, for a caller whose password has just been accepted. Throws Forbidden
    /// if the password has changed since.
    std::string begin_session(const Caller& caller, SessionKind kind);
    void log_out(const Caller& caller);
    /// Ends all of the account's sessions, and leaves its password. Gives its username.
    std::string log_out_everywhere(const Viewer& admin, const std::string& account_id);

    /// Ends the account's other sessions.
    void change_password(const Caller& caller, std::string_view old_password, std::string_view password,
                         const std::string& address);
    /// Ends the account's sessions.
    NewLogin reset_password(const Actor& admin, const std::string& account_id);
    /// If no admin has a password of their own, makes a new one-time password.
    std::optional<NewLogin> ensure_an_admin();

private:
    /// A guest if there is no such account, or it has no password.
    Caller holder_of(const std::string& key) const;
    /// Throws Forbidden or TooOften.
    Caller check_password(std::string_view username, std::string_view password, const std::string& address);

    Repository& repository_;
    /// An unknown username's password is checked against this, which takes as long as a real check.
    std::string nobodys_hash_;
    LoginThrottle throttle_;
};

/// Whether the session exists, and has not run out.
bool is_current_session(const ReadView& read_view, const std::string& session_id);
/// Refuses one that is too short or too long.
std::string hash_of_chosen_password(std::string_view password);
void end_sessions(Transaction& transaction, const std::string& account_id,
                  const std::string& kept_session = {});
/// Gives the account this hash, and ends its sessions but for `kept_session`.
void set_password(Transaction& transaction, const Credential& credential,
                  const std::string& kept_session = {});
void remove_account(Transaction& transaction, const Account& account);

}  // namespace grader::contest
