// The client is a team's side of the ICPC Contest API.
#pragma once

#include <chrono>
#include <optional>

#include <functional>
#include "cli/client/answers.hpp"
#include "cli/client/choices.hpp"
#include "cli/client/login.hpp"

namespace grader::cli::client {

struct SubmissionRequest {
    std::string problem_id;
    std::string language_id;
    std::string entry_point;
    Files files;
};

struct RemoteVerdict {
    /// The code is short, as in "WA", and the name is in words, as in "wrong answer".
    std::string code;
    std::string name;
    bool is_solved = false;
    /// The score is null unless the contest has scores.
    json::value score{};
    std::string compile_errors{};
};

/// The methods throw InputError if the server refuses a request, and ConnectionError if it cannot be reached.
/// Paths are relative to the API's address.
class ApiClient {
public:
    /// Logs in.
    explicit ApiClient(Login login);

    const Login& login() const { return login_; }
    /// Returns whether the server is a grader server, which issues tokens.
    bool is_grader() const { return is_grader_; }
    /// The server issues a token only to a client that logged in with the password.
    std::string new_token() const;
    json::value get(const std::string& path) const;
    /// Returns null if the server has no such endpoint.
    json::value get_if_there(const std::string& path) const;
    /// Posts a submission, and returns its id. If no answer comes, the request is repeated, but only to a
    /// grader server, which uses the Idempotency-Key header to count a repeated request once.
    std::string send(const std::string& path, const json::object& posted) const;

private:
    Login login_;
    bool is_grader_ = false;
};

/// Calls `has_result` until it returns true, and returns whether it did in time. The wait goes on while the
/// server restarts, and ends if the server refuses the request.
bool await_result(std::chrono::seconds patience, const std::function<bool()>& has_result);

class ContestClient {
public:
    /// Finds the contest.
    explicit ContestClient(const ApiClient& api);

    std::vector<NamedObject> problems() const;
    std::vector<NamedObject> languages() const;

    /// Returns the submission's id.
    std::string submit(const SubmissionRequest& sending) const;
    std::optional<RemoteVerdict> verdict_of(const std::string& submission_id) const;

private:
    const ApiClient& api_;
    /// This is the start of the contest's paths in the API, as in "contests/ID/".
    std::string contest_;
};

/// Returns whether the server still accepts the login's token. Throws like ContestClient.
bool token_works(Login login);
/// Has the server revoke the login's token. Throws like ContestClient.
void revoke_token(Login login);

}  // namespace grader::cli::client
