// The client is a team's side of the ICPC Contest API.
#pragma once

#include <chrono>
#include <optional>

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
class ContestClient {
public:
    /// Logs in, and finds the contest.
    explicit ContestClient(Login login);

    /// Returns whether the server is a grader server, which issues tokens.
    bool is_grader() const { return is_grader_; }
    /// The server issues a token only to a client that logged in with the password.
    std::string new_token() const;

    std::vector<NamedObject> problems() const;
    std::vector<NamedObject> languages() const;

    /// Returns the submission's id. If no answer comes, the request is repeated, but only to a grader server,
    /// which uses the Idempotency-Key header to count a repeated request once.
    std::string submit(const SubmissionRequest& sending) const;
    /// Returns nothing if no verdict comes in time, or if the server refuses to report it. The wait goes on
    /// while the server restarts.
    std::optional<RemoteVerdict> await_verdict(const std::string& submission_id,
                                               std::chrono::seconds patience) const;

private:
    json::value get(const std::string& path) const;
    std::optional<RemoteVerdict> verdict_of(const std::string& submission_id) const;

    Login login_;
    bool is_grader_ = false;
    /// This is the start of the contest's paths in the API, as in "contests/ID/".
    std::string contest_;
};

/// Returns whether the server still accepts the login's token. Throws like ContestClient.
bool token_works(Login login);
/// Has the server revoke the login's token. Throws like ContestClient.
void revoke_token(Login login);

}  // namespace grader::cli::client
