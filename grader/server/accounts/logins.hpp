// This file checks passwords and keeps sessions. Each call that hashes a password takes tens of milliseconds.
#pragma once

#include "contest/actions/accounts.hpp"
#include "server/accounts/login_throttle.hpp"

namespace grader::server {

class Logins;

/// The account that a request has proved to own. An identity grants nothing by itself: the role comes from a
/// membership in a contest (see membership.hpp). All fields are empty for a guest.
struct Identity {
    std::string account_id{};
    std::string username{};
    /// The id is empty for a client that sends its password with each request.
    std::string session_id{};
    bool must_change_password = false;
    /// The hash that the password was checked against. It is empty for a client that sent a token.
    std::string password_hash{};
    /// The account is one of these logins.
    Logins* issuer = nullptr;
    /// An identity that a proxy vouches for has a session id, but no stored session.
    bool is_from_proxy = false;
};

/// A username and a password as a client sent them, with the client's IP address.
struct LoginAttempt {
    std::string username;
    std::string password;
    std::string address;
};

/// A browser's cookie does not work as an API token, and an API token opens no page.
enum class SessionKind { browser, api };

/// Logs people in to the accounts of one database. Several contests may share these accounts.
///
/// An unknown username gets the same answers as a known one, after the same amount of work, so that nobody
/// can find out which usernames exist.
class Logins {
public:
    Logins(contest::Repository& repository, std::string cookie_name);

    /// Returns the database that stores the accounts, passwords and sessions.
    contest::Repository& repository() const { return repository_; }
    /// Returns the name of the cookie that holds a browser's session token.
    const std::string& cookie_name() const { return cookie_name_; }

    /// Returns a guest if the token is unknown or has expired.
    Identity identify(std::string_view token, SessionKind kind = SessionKind::browser);
    /// Returns the identity of the user whom a trusted proxy names, or a guest if there is no such account.
    Identity identify_for_proxy(std::string_view username);
    bool has_password(std::string_view username) { return !account_named(username).account_id.empty(); }
    /// Returns the account's password hash, or an empty string if the account or the session is gone.
    std::string current_password_hash(const Identity& identity) const;

    /// Returns the token that a browser keeps after it has logged in under this name. Attempts that present
    /// the token are throttled separately from their IP address, so that others at that address cannot lock
    /// the user out.
    std::string device_token_of(std::string_view username);

    /// Accepts, without hashing, a password that verify() recently accepted from the same address. If this
    /// returns nothing, the caller must call verify(). Throws TooOften.
    std::optional<Identity> recognise(const LoginAttempt& attempt);
    /// Returns nothing if the username or the password is wrong. Throws TooOften.
    std::optional<Identity> verify(const LoginAttempt& attempt);
    /// Works like verify(), but throws Forbidden if the username or the password is wrong.
    Identity check_password(std::string_view username, std::string_view password, const std::string& address);
    /// Returns the token of a new session for an identity whose password was just accepted. Throws Forbidden
    /// if the password has changed since.
    std::string begin_session(const Identity& identity, SessionKind kind);
    void log_out(const Identity& identity);
    /// Ends all of the account's sessions, leaves its password unchanged, and returns its username.
    std::string log_out_everywhere(const contest::Viewer& admin, const std::string& account_id);

    /// Sets the password, and ends the account's other sessions.
    void change_password(const Identity& identity, std::string_view old_password, std::string_view password,
                         const std::string& address);
    /// Sets a random password, and ends all of the account's sessions.
    contest::NewLogin reset_password(const contest::Actor& admin, const std::string& account_id);
    /// Creates an admin with a one-time password, unless some admin has a permanent password.
    std::optional<contest::NewLogin> ensure_an_admin();

private:
    /// Returns a guest if the account does not exist or has no password.
    Identity account_named(std::string_view username);

    contest::Repository& repository_;
    std::string cookie_name_;

    LoginThrottle throttle_;
};

/// Returns whether the identity's session exists and has not expired. `accounts` is the state of its issuer.
bool is_logged_in(const contest::ContestState& accounts, const Identity& identity);

}  // namespace grader::server
