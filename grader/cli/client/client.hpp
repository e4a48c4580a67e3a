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
    /// "WA", and "wrong answer".
    std::string code;
    std::string name;
    bool is_solved = false;
    /// Null unless the contest has scores.
    json::value score{};
    std::string compile_errors{};
};

/// Whatever the server refuses throws InputError; if it cannot be reached, Unreached.
class ContestClient {
public:
    /// Logs in, and finds the contest.
    explicit ContestClient(Login login);

    /// Whether the server is grader's, and so gives tokens.
    bool is_grader() const { return is_grader_; }
    /// It needs a login with the password.
    std::string new_token() const;

    std::vector<NamedObject> problems() const;
    std::vector<NamedObject> languages() const;

    /// Gives its id. It is sent again if no answer comes and the server is one that takes it only once.
    std::string submit(const SubmissionRequest& sending) const;
    /// Nothing if there is none in that time, or the server will not tell. It outlasts a restart of the
    /// server.
    std::optional<RemoteVerdict> await_verdict(const std::string& submission_id,
                                               std::chrono::seconds patience) const;

private:
    json::value get(const std::string& path) const;
    std::optional<RemoteVerdict> verdict_of(const std::string& submission_id) const;

    Login login_;
    bool is_grader_ = false;
    /// "contests/ID/"
    std::string contest_;
};

/// Whether the server still takes the login's token. Throws like ContestClient.
bool token_works(Login login);
/// Afterwards the login's token works nowhere. Throws like ContestClient.
void revoke_token(Login login);

}  // namespace grader::cli::client
